// A learner's call, one line at a time.

Object.assign(LOOKS, { current: "read by this line", shade: "read earlier", clash: "marked by the check" });

/** Every function that ran. A click on a line calls `onPick(function, line)`. */
function makeListing(functions, onPick) {
  const rows = new Map();
  const blocks = functions.map(([name, first, source], index) => {
    const lines = colouredLines(source || `# The code of ${name} could not be found.`);
    const nodes = lines.map((pieces, n) => {
      const row = div("st-row", div("st-gutter", first + n), div("st-source", ...pieces));
      row.style.setProperty("--hang", `${row.lastChild.textContent.search(/\S|$/) + 2}ch`);
      row.addEventListener("click", () => onPick(index, first + n));
      rows.set(`${index} ${first + n}`, row);
      return row;
    });
    return div("st-function", ...nodes);
  });
  const node = h("div", { class: "st-listing", role: "group", "aria-label": "Your code" }, ...blocks);
  const rowOfMoment = (moment) => moment && rows.get(`${moment.function} ${moment.line}`);

  function show(moment, previous) {
    const [now, before] = [rowOfMoment(moment), rowOfMoment(previous)];
    for (const row of rows.values()) {
      row.dataset.mark = row === now ? moment.event : row === before ? "previous" : "";
      row.setAttribute("aria-current", row === now);
    }
    // scrollIntoView would move the whole notebook too.
    const top = (now?.offsetTop ?? 0) - node.scrollTop;
    const room = node.clientHeight - (now?.offsetHeight ?? 0); // a long line wraps
    if (top < 0 || top > room) node.scrollTop += top - room / 2;
  }
  return { node, show };
}

function render({ model, el }) {
  const data = model.get("data");
  const { moments, values, shape, opening } = data;
  const total = moments.at(-1).number + 1;
  const follows = (index) => moments[index - 1]?.number === moments[index].number - 1;
  const cellsOf = (place) => values[place].rows.flat().map((text) => (/^([1-9]\d*)?$/.test(text) ? +text : text));
  const firstBoard = moments.find((moment) => moment.board !== null)?.board;
  // With one board and nothing left out, every cell that is not shaded has really not been read.
  const shades = !data.leftOut && moments.every(({ board }) => board === null || board === firstBoard);
  const board = shape && makeBoard({ ...shape, cells: cellsOf(firstBoard) }, { label: "Board", first: 0 });
  const listing = makeListing(data.functions, (index, line) => {
    const runs = range(moments.length).filter((n) => moments[n].function === index && moments[n].line === line);
    if (runs.length) transport.jump(runs.find((n) => n > shown) ?? runs[0]);
  });
  const words = status("sk-state");
  const variables = h("dl", { class: "st-variables", "aria-label": "Variables" });
  const stack = h("ol", { class: "sk-stack", "aria-label": "Call stack" });
  const printed = div("sk-code st-printed");
  const transport = makeTransport(moments.length, show, words);
  let shown = 0;

  /** The step before this one in the same call, however much its helpers did in between. */
  function previousIn(index) {
    const { depth, event } = moments[index];
    for (let n = index; event !== "call" && follows(n); n--) {
      if (moments[n - 1].depth === depth) return moments[n - 1];
    }
  }

  function show(index) {
    shown = index;
    const moment = moments[index];
    const previous = previousIn(index);
    listing.show(moment, previous?.event === "line" ? previous : null);
    const gap = index && !follows(index) ? `Left out before this: ${plural(data.leftOut, "step")}. ` : "";
    words.replaceChildren(...withCode(gap + moment.words + readText(moment.read)));
    words.dataset.tone = moment.event === "exception" ? "bad" : "";
    showVariables(moment, new Map(previous?.variables ?? moment.variables));
    showStack(moment);
    printed.textContent = data.printed.slice(0, moment.printed);
    printed.scrollTop = printed.scrollHeight;
    if (board) {
      board.node.style.visibility = moment.board === null ? "hidden" : "";
      board.show(cellsOf(moment.board ?? firstBoard), {
        current: moment.read,
        shade: shades ? [...new Set(moments.slice(0, index).flatMap(({ read }) => read))] : [],
        clash: moment.board === firstBoard ? data.marks : [],
      });
    }
    return `Step ${commas(moment.number + 1)} of ${commas(total)}`;
  }

  function readText(cells) {
    if (!shape || !cells.length) return "";
    if (cells.length > 1) return ` It reads ${cells.length} cells of the board.`;
    return ` It reads the cell at \`[${rowOf(shape, cells[0])}][${columnOf(shape, cells[0])}]\`.`;
  }

  function showVariables(moment, before) {
    const rows = moment.variables.map(([name, place]) => {
      const changed = before.get(name) !== place;
      const old = changed && (values[before.get(name)] ?? {});
      const value = place === moment.board ? div("sk-quiet", "the board shown") : drawValue(values[place], old);
      const label = h("dt", {}, name, changed ? h("span", { role: "img", "aria-label": "changed" }, " ●") : "");
      return div(changed ? "st-changed" : "", label, h("dd", {}, value));
    });
    variables.replaceChildren(...rows);
  }

  function showStack({ stack: calls, depth }) {
    const item = (number, text) => h("li", {}, h("span", {}, number), text);
    const items = calls.map(([name, line], n) => item(depth - n, `${name}, line ${line}`));
    if (depth > calls.length) items.push(item("", `and ${depth - calls.length} more below`));
    stack.replaceChildren(...items);
  }

  function stepOver() {
    const next = moments.findIndex(({ depth }, n) => n > shown && depth <= moments[shown].depth);
    transport.jump(next < 0 ? moments.length - 1 : next);
  }

  if (moments.some(({ depth }) => depth > 1)) transport.buttons.append(button("Step over", stepOver));
  if (opening !== null) transport.buttons.append(button("To the problem", () => transport.jump(opening)));
  const titled = (title, node) => [div("sk-heading", title), node];
  const key = [
    data.watched ? "Framed: read by this line." : "The cells that are read cannot be shown for this run.",
    data.watched && shades ? "Shaded: read earlier." : "",
    data.marks.length ? "Ringed: marked by the check, which counts rows from 1." : "",
    "The labels are indexes, from 0.",
  ];
  const code = div("st-code", ...titled("Click a line to go to the next time it runs", listing.node));
  const state = div(
    "st-state",
    ...titled("Variables", variables),
    ...titled("Call stack, newest first", stack),
    ...(data.printed ? titled("Printed so far", printed) : []),
  );
  const picture = board ? div("st-board", board.node, ...key.map((text) => div("sk-quiet", text))) : "";
  const cut = data.leftOut ? ` The run is long, so ${plural(data.leftOut, "step")} in the middle are left out.` : "";
  const story = div("st-story", ...withCode(data.story + cut));
  const root = mount(el, "Step through", story, transport.node, words, div("sk-columns", code, div("st-right", state, picture)));
  root.classList.add("st-stepper");
  root.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: moments.length - 1 }[event.key];
    if (to === undefined || event.target.matches("input, select")) return;
    event.preventDefault();
    transport.jump(to);
  });
  transport.jump(opening ?? 0);
  // Until the listing is on the page it has no height, and cannot scroll to the line.
  const observer = new ResizeObserver(() => show(shown));
  observer.observe(listing.node);
  return () => (observer.disconnect(), transport.pause());
}

export default { render };
