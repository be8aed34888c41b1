// Step over cells while a set or a map grows. Python has made every frame.

function setView(frame, repeated) {
  const chips = frame.counts.map(([digit]) =>
    div(`sk-chip ${digit === repeated ? "sk-clash" : ""}`, digit),
  );
  const digits = frame.counts.map(([digit]) => digit);
  const code = digits.length ? `seen = {${digits.join(", ")}}` : "seen = set()";
  return [div("sk-code", code), h("div", { class: "sk-bag", "aria-hidden": true }, ...chips)];
}

function mapView(frame, touched, size) {
  const code = `counts = {${frame.counts.map((pair) => pair.join(":\u00a0")).join(", ")}}`;
  const bars = frame.counts.map(([digit, count]) =>
    div(
      `sk-bar ${digit === touched ? "sk-touched" : ""}`,
      div("sk-key", `${digit}:\u00a0${count}`),
      ...range(size).map((n) => div(n < count ? "sk-pip sk-full" : "sk-pip")),
    ),
  );
  return [div("sk-code sk-tall", code), h("div", { "aria-hidden": true }, ...bars)];
}

function render({ model, el }) {
  const data = model.get("data");
  const isSet = data.walks.length > 1;
  let walk = data.walks[data.first];
  const board = makeBoard(data, { label: "Board" });
  const words = status("sk-state");
  const store = div("");
  const transport = makeTransport(walk.frames.length, show, words);
  const side = div("sk-side", ...(isSet ? [unitMenus()] : []), words, store);

  function unitMenus() {
    const choose = () => {
      walk = data.walks[kind.selectedIndex * data.size + number.selectedIndex];
      transport.restart(walk.frames.length);
    };
    const kinds = ["row", "column", "mini-square"];
    const kind = menu("Kind of unit", kinds, Math.floor(data.first / data.size), choose);
    const numbers = range(data.size).map((n) => n + 1);
    const number = menu("Number of the unit", numbers, data.first % data.size, choose);
    return div("sk-line", "Walk along", kind, number);
  }

  function show(step) {
    const frame = walk.frames[step];
    const cell = walk.cells[step - 1] ?? null; // the start and the end are on no cell
    const value = data.cells[cell];
    board.show(data.cells, {
      shade: isSet ? walk.cells : [],
      square: walk.cells.slice(0, step),
      faded: range(data.cells.length).filter((n) => !walk.cells.includes(n)),
      current: [cell],
      clash: frame.marks,
    });
    const repeats = frame.marks.length > 0;
    say(words, frame.text, repeats ? "bad" : "");
    store.replaceChildren(
      ...(isSet ? setView(frame, repeats && value) : mapView(frame, value, data.size)),
    );
    if (cell !== null) return `Cell ${step} of ${walk.cells.length}`;
    return step ? "The end" : "The start";
  }

  const label = isSet ? "A set, step by step" : "A map of counts, step by step";
  mount(el, label, transport.node, div("sk-columns", board.node, side));
  transport.jump(0);
  return transport.pause;
}

export default { render };
