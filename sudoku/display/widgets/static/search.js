// A search, one grid at a time.

const STACK_LINES = 6;
const NAMED_GUESSES = 3;

/** The search's verdict on a grid, as [text, tone]. A learner's may be at odds with the rules. */
function verdictOn(grid, faults, isFull, next) {
  const clash = faultsText(faults);
  if (grid.verdict === ACCEPTED) {
    if (clash) return [`✗ Accepted, although ${clash}.`, "bad"];
    if (!isFull) return ["✗ Accepted, although it still has blanks.", "bad"];
    return ["✓ ACCEPT: it is full and breaks no rule. A solution!", "good"];
  }
  if (grid.verdict === ABANDONED) {
    if (clash) return [`✗ ABANDON: ${clash}.`, "bad"];
    return ["✗ ABANDON: it has no clash, but the search goes back from it.", "bad"];
  }
  if (isFull && !clash) return ["It is full and breaks no rule. No verdict on it was seen.", ""];
  if (!next) return [clash ? `✗ ${clash}.` : "It breaks no rule. The recording ends here.", ""];
  if (next.parent !== grid) {
    return [`${clash ? `✗ ${clash}` : "It breaks no rule"}. No verdict on it was seen here.`, ""];
  }
  if (clash) return [`✗ The search goes on, although ${clash}.`, "bad"];
  return ["→ CONTINUE: it breaks no rule, and has blanks.", ""];
}

function moveText(shape, grid, undone) {
  if (!grid.parent) return "The starting board.";
  const move = `Try ${grid.digit} in ${cellName(shape, grid.cell)}.`;
  if (!undone.length) return move;
  const digits = undone.map((step) => `the ${step.digit}`).join(", then ");
  return `Take back ${undone.length > NAMED_GUESSES ? `${undone.length} guesses` : digits}. ${move}`;
}

function stackLines(shape, stack) {
  const line = (depth, text) => h("li", {}, h("span", {}, depth), text);
  const lines = stack.slice(0, STACK_LINES).map(({ depth, parent, digit, cell }) =>
    line(depth, parent ? `${digit} in ${cellName(shape, cell)}` : "the starting board"),
  );
  if (stack.length > STACK_LINES) {
    lines[STACK_LINES - 1] = line("", `and ${stack.length - STACK_LINES + 1} more below`);
  }
  return lines;
}

/** A search that cannot be shown has no controls and no counts. */
function showEnding(data, el) {
  const board = makeBoard(data, { label: "Board" });
  board.show(data.end ?? data.cells, {});
  const which = div("sk-quiet", data.end ? "The board at the end" : "The starting board");
  const words = [div("sk-state", data.ending), div("sk-code", data.line), div("sk-quiet", data.note)];
  mount(el, "Search replay", div("sk-columns", div("sk-side", ...words), div("", board.node, which)));
}

async function render({ model, el }) {
  const data = model.get("data");
  if (!data.whole) return showEnding(data, el);
  const timeline = makeTimeline(data.cells, await inflate(model.get("steps")));
  const { grids } = timeline;
  const board = makeBoard(data, { label: "Board" });
  const [move, verdict] = [div("sk-move"), div("sk-state")];
  const words = h("div", { class: "sk-story", role: "status" }, move, verdict);
  const counters = div("sk-counters");
  const stackName = data.recursive ? "Call stack" : "Guesses";
  const stack = h("ol", { class: "sk-stack", "aria-label": stackName });
  const heading = div("sk-heading", `${stackName}, newest first`);
  const side = div("sk-side", words, counters, heading, stack);
  // How it ended matters most when it went wrong, and nobody should have to scrub to learn that.
  const outcome = div("sk-quiet", `How it ends: ${data.ending} ${data.note}`);
  const ending = div("sk-ending", outcome, div("sk-code", data.line));
  const transport = makeTransport(grids.length + 1, show, words);
  const isSmall = grids.length > 1 && grids.length <= TREE_LIMIT;
  const tree = isSmall ? makeTree(grids, transport.jump) : null;
  const solutions = grids.filter((grid) => grid.verdict === ACCEPTED).map((grid) => grid.index);
  let shown = 0;

  function show(index) {
    shown = index;
    const cells = (index === grids.length && data.end) || timeline.cellsAt(index);
    const faults = faultsIn(data, cells);
    const grid = grids[index];
    const calls = stackOf(grid);
    const looks = { clash: faults.flatMap((fault) => fault.cells) };
    if (grid) {
      const undone = timeline.undoneBefore(index);
      const isOwned = (cell) => calls.some((call) => call.cell === cell);
      looks.current = [grid.cell];
      looks.ghosts = new Map(undone.map((step) => [step.cell, step.digit]));
      looks.stale = range(cells.length).filter((n) => cells[n] !== data.cells[n] && !isOwned(n));
      const stale = looks.stale.length ? " Dashed cells are guesses that were not taken back." : "";
      say(move, moveText(data, grid, undone) + stale);
      say(verdict, ...verdictOn(grid, faults, !cells.includes(0), grids[index + 1]));
    } else {
      const last = timeline.cellsAt(index - 1);
      const erased = range(cells.length).filter((n) => last[n] && !cells[n]);
      if (grids.at(-1).verdict === ACCEPTED) looks.ghosts = new Map(erased.map((n) => [n, last[n]]));
      say(move, data.ending);
      say(verdict, data.line, "code");
    }
    board.show(cells, looks);
    count(grid ?? grids.at(-1), grid?.depth ?? 0);
    stack.replaceChildren(...stackLines(data, calls));
    ending.style.visibility = grid ? "" : "hidden";
    tree?.show(index);
    return grid ? `Grid ${commas(index + 1)} of ${commas(grids.length)}` : "The end";
  }

  function count({ index, abandoned, accepted }, depth) {
    const figures = { Grids: index + 1, Abandoned: abandoned, Accepted: accepted, Depth: depth };
    if (!solutions.length) delete figures.Accepted; // it may have kept solutions where we cannot see
    counters.replaceChildren(
      ...Object.entries(figures).map(([name, n]) => div("", div("sk-quiet", name), commas(n))),
    );
  }

  if (solutions.length) {
    const next = () => transport.jump(solutions.find((index) => index > shown) ?? solutions[0]);
    transport.buttons.append(button(solutions.length > 1 ? "Next solution" : "Solution", next));
  }
  const player = div("sk-player", transport.node, div("sk-columns", board.node, side), ending);
  mount(el, "Search replay", div("sk-columns", player, ...(tree ? [tree.node] : [])));
  transport.jump(0);
  return transport.pause;
}

export default { render };
