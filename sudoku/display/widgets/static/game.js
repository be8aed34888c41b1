// A puzzle to play.

function render({ model, el }) {
  const shape = model.get("data");
  const { size } = shape;
  const history = [];
  let chosen = Math.max(0, shape.cells.indexOf(0));
  let pencilling = false;
  let note = null; // a hint or a refusal, as {text, cells}; it lasts until the next move

  const entries = () => model.get("entries");
  const isCurrent = (reply) => String(reply.entries) === String(entries());
  const board = makeBoard(shape, { label: "Puzzle", onPick: pick });
  const state = status("sk-state");
  const ruling = status("sk-ruling");
  const advice = status("sk-advice");
  const pad = div("sk-pad", ...range(size).map((d) => button(d + 1, () => write(d + 1))));
  pad.style.setProperty("--across", size > 9 ? 8 : size);
  const pencil = button("Pencil", switchPencil, { "aria-keyshortcuts": "P" });
  const undoButton = button("Undo", undo, { "aria-keyshortcuts": "U" });
  const tools = div(
    "sk-line",
    button("Erase", () => write(0), { "aria-keyshortcuts": "Delete" }),
    pencil,
    undoButton,
    button("Hint", askForHint, { "aria-keyshortcuts": "H" }),
    button("Clear", clear),
  );
  const keys = div(
    "sk-quiet",
    `Arrows move, ${size > 9 ? "1 to 9 and A to G write" : "a digit writes"}, Delete erases. `,
    "P is pencil, U is undo, H is hint. Esc goes back to the notebook.",
  );
  const notes = shape.rules ? [div("sk-rules", shape.rules.notes.join(" "))] : [];
  const side = div("sk-side", pad, tools, state, ruling, advice, keys);
  const root = mount(el, "Sudoku game", div("sk-columns", board.node, side), ...notes);

  function pick(cell) {
    chosen = cell;
    if (note?.refusal) note = null;
    draw();
  }

  function switchPencil() {
    pencilling = !pencilling;
    draw();
  }

  function write(digit) {
    if (shape.cells[chosen] !== 0) {
      note = { text: "That cell is a given, so it cannot change.", refusal: true };
      return draw();
    }
    const before = { entries: entries(), pencil: model.get("pencil"), chosen };
    const after = structuredClone(before);
    const marks = before.pencil[chosen];
    if (digit && pencilling) {
      const toggled = (d) => marks.includes(d) !== (d === digit);
      after.pencil[chosen] = range(size + 1).filter(toggled);
      after.entries[chosen] = 0;
    } else if (digit || before.entries[chosen]) {
      after.entries[chosen] = digit;
    } else {
      after.pencil[chosen] = [];
    }
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    history.push(before);
    commit(after);
  }

  function clear() {
    history.push({ entries: entries(), pencil: model.get("pencil"), chosen });
    commit({ entries: entries().map(() => 0), pencil: entries().map(() => []), chosen });
  }

  function undo() {
    if (history.length) commit(history.pop());
  }

  function commit(position) {
    const onBoard = board.node.contains(document.activeElement);
    chosen = position.chosen;
    note = null;
    model.set("entries", position.entries);
    model.set("pencil", position.pencil);
    model.save_changes();
    draw();
    if (onBoard) board.focus(chosen);
  }

  function askForHint() {
    note = { text: "Asking Python. If no hint comes, run this cell again." };
    model.send({ entries: entries() });
    draw();
  }

  function takeHint(reply) {
    if (!isCurrent(reply)) return;
    const onBoard = board.node.contains(document.activeElement);
    note = { text: `Hint: ${reply.text}`, cells: reply.cells };
    chosen = reply.cells[0] ?? chosen;
    draw();
    if (onBoard) board.focus(chosen);
  }

  function draw() {
    const cells = shape.cells.map((given, cell) => given || entries()[cell]);
    const faults = faultsIn(shape, cells);
    const blanks = cells.filter((value) => value === 0).length;
    const mine = unitsOf(shape, chosen);
    const sharesUnit = (cell) => unitsOf(shape, cell).some((unit) => mine.includes(unit));
    board.show(cells, {
      pencil: model.get("pencil"),
      focus: chosen,
      current: [chosen],
      square: range(cells.length).filter(sharesUnit),
      clash: faults.flatMap((fault) => fault.cells),
      hinted: note?.cells,
    });
    if (faults.length) say(state, `✗ Clash: ${faultsText(faults)}.`, "bad");
    else if (blanks) say(state, `${plural(blanks, "blank")} to go, and no clash.`);
    else say(state, "✓ Solved! Every cell is filled, and no rule is broken.", "good");
    if (shape.judged) {
      const reply = model.get("ruling");
      if (isCurrent(reply)) say(ruling, reply.text, reply.tone);
      else say(ruling, "Waiting for Python to judge this board.");
    }
    say(advice, note?.text ?? "");
    pencil.setAttribute("aria-pressed", pencilling);
    enable(undoButton, history.length > 0);
  }

  function actionFor({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return key === "z" && !altKey ? undo : undefined;
    const digit = key.length === 1 ? parseInt(key, 17) : NaN; // A to G are 10 to 16
    if (digit <= size) return () => write(digit);
    if (key === "Delete" || key === "Backspace") return () => write(0);
    return { p: switchPencil, u: undo, h: askForHint }[key.toLowerCase()];
  }

  root.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
  // After a click on a button the arrows should still move. A key that presses one has no detail.
  side.addEventListener("click", (event) => {
    if (event.detail && event.target.closest("button")) board.focus(chosen);
  });
  for (const name of ["entries", "pencil", "ruling"]) model.on(`change:${name}`, draw);
  model.on("msg:custom", takeHint);
  draw();
}

export default { render };
