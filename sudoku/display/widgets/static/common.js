// Each widget's script is this file, then the others that it names in Python, joined into one.

/** An element. Children that are strings become text, so nothing is ever read as HTML. */
function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const div = (classes, ...children) => h("div", { class: classes }, ...children);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const commas = (number) => number.toLocaleString("en-US");
const plural = (count, noun) => `${commas(count)} ${noun}${count === 1 ? "" : "s"}`;
const status = (classes) => h("div", { class: classes, role: "status" });

function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/** A button that is really disabled loses the focus, and the next key would go to the notebook. */
function enable(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

function menu(label, options, chosen, onchange) {
  const items = options.map((text) => h("option", {}, text));
  const select = h("select", { "aria-label": label, onchange }, ...items);
  select.selectedIndex = chosen;
  return select;
}

/** Put a widget on the page. The class `sudoku-live` is what hides its still picture. */
function mount(el, label, ...children) {
  const root = h("div", { class: "sudoku-live", role: "group", "aria-label": label }, ...children);
  root.tabIndex = -1; // a click on any part keeps the keys here
  root.addEventListener("keydown", (event) => {
    // In JupyterLab a digit turns a cell into a heading, and D twice deletes it. Shift+Enter
    // would run the cell again, and lose the place. Only saving may pass.
    const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (!saving) event.stopPropagation();
    if (event.key === "Escape") el.closest(".jp-Cell")?.focus();
  });
  el.append(root);
  return root;
}

/** Set a status line. A screen reader repeats any text that is set, so leave the same text be. */
function say(node, text, tone = "") {
  if (node.textContent !== text) node.textContent = text;
  node.dataset.tone = tone;
}
