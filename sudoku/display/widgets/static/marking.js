// The marking screen. Python draws each page and has escaped all of it. This works its forms.

function render({ model, el }) {
  const [page, news, trouble] = [div("mk-page"), status("sk-quiet mk-news"), h("div", { class: "sk-ruling", role: "alert" })];
  const root = mount(el, "Marking", page);
  root.classList.add("mk-screen", "mathjax_ignore", "tex2jax_ignore");
  const find = (selector) => page.querySelector(selector);
  const ticked = () => [...page.querySelectorAll("[name=ids]:checked")];
  const waiting = []; // keys that were pressed before Python had answered
  const drafts = new Map(); // comments that were typed and not saved, by `placeOf` their box
  const placeOf = (form) => `${find("[data-at]")?.dataset.at} ${form.dataset.do} ${form.elements.namedItem("item")?.value}`;
  let saving = null; // the place of the form that Python is working on
  let [isBusy, hasChosen, timer] = [false, false, null];

  function fieldsOf(form) {
    const data = new FormData(form);
    return { ...Object.fromEntries(data), ...(data.has("ids") && { ids: data.getAll("ids") }) };
  }

  function send(message) {
    if (isBusy) return;
    isBusy = true;
    root.setAttribute("aria-busy", true);
    const late = message.do === "update" ? "Updating the results…" : "Waiting for Python. If this stays, reload the page, or start sudoku mark again.";
    timer = setTimeout(() => say(news, late), message.do === "update" ? 0 : 2000);
    model.send(message);
  }

  function addUp() {
    const box = find("#mk-mark [name=points]");
    const sum = ticked().reduce((total, item) => total + Number(item.dataset.points), 0);
    if (!box) return;
    box.value = ticked().length ? Math.round(sum * 100) / 100 : "";
    say(news, box.value && `${box.value} ${box.parentNode.textContent.trim()}. Enter saves it.`); // the box may be off screen
  }

  page.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (!isBusy) saving = placeOf(form);
    const { words, ids } = form.dataset.do === "choice" ? fieldsOf(find("#mk-mark")) : {};
    send({ do: form.dataset.do, words, ids: hasChosen ? ids : undefined, ...fieldsOf(form) });
  });
  page.addEventListener("input", ({ target }) => target.name === "words" && drafts.set(placeOf(target.form), target.value));
  page.addEventListener("click", (event) => {
    const { key, ...message } = event.target.closest("button[data-do]")?.dataset ?? {};
    if (message.do) send(message);
    const editor = event.target.closest("summary")?.parentNode;
    if (editor && !editor.open && editor.querySelector("form")) {
      event.preventDefault();
      editor.open = true;
      editor.querySelector("input:not([type=hidden])").select();
    }
  });
  page.addEventListener("change", ({ target }) => {
    if (target.name === "ids") {
      hasChosen = true;
      // Points with no comment are a whole mark, so a second such item is a change of mind.
      if (target.matches("[data-plain]")) for (const item of ticked()) item.checked = item === target || !item.matches("[data-plain]");
      addUp();
    } else if (["open", "filter"].includes(target.form?.dataset.do)) target.form.requestSubmit();
  });

  /** Work the control that has this key. Returns false if there is none. */
  function press(key) {
    const action = /^[1-9]$/.test(key) && page.querySelectorAll(".mk-action")[key - 1];
    const control = find(`[data-key="${CSS.escape(key)}"]`);
    // The first number takes the place of the old mark's items. Further ones add to it.
    if (control?.name === "ids" && !hasChosen) for (const item of ticked()) item.checked = false;
    if (key === "enter") (find("#mk-mark .sk-main") ?? find(".mk-finish button"))?.click();
    else if (action) action.querySelector("input:not([type=hidden]), select, button").focus();
    else if (control?.matches("textarea, input:not([type=checkbox])")) control.focus(), control.select();
    else control?.click();
    return key === "enter" || Boolean(action || control);
  }

  const isField = (node) => node.matches("textarea, select, input:not([type=checkbox])");

  function onKey(event) {
    const { key, target } = event;
    // At first the cell has the focus, and after a change of theme the whole page may have it.
    const isAround = target.contains(root) && root.offsetParent;
    if (!root.contains(target) && !isAround) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const isEnter = key === "Enter" && !event.shiftKey;
    // Enter in the comment saves the mark. In any other control, it does what it always does.
    const isOwn = isEnter ? target.matches("button, summary, input:not([type=checkbox])") : isField(target);
    if (key === "Escape" && isField(target)) root.focus();
    else if (isEnter && event.repeat) root.focus(); // a key that is held marks one answer
    else if (isBusy && /^(.|Enter|Arrow(Left|Right))$/u.test(key)) waiting.push(key);
    else if (isOwn || (key === "Enter" && !isEnter) || !press(key.toLowerCase())) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** A key that had to wait does what it would have done on the new page. */
  function replay(key) {
    const field = document.activeElement;
    if (!field.matches("textarea, input:not([type=checkbox])")) press(key.toLowerCase());
    else if (key === "Enter") field.form.requestSubmit();
    else if (!key.startsWith("Arrow")) document.execCommand("insertText", false, key);
  }

  /** Only a word with a capital or a digit, or an address: `max` and `row` are code. */
  function blotOut(names) {
    const words = names.flatMap((name) => name.split(/[\s,_]+/)).filter((word) => word.length > 1);
    const forms = words.flatMap((w) => (/[\d@]/.test(w) ? [w] : [w[0].toUpperCase() + w.slice(1), w.toUpperCase()]));
    const either = forms.map((w) => w.replace(/[^\p{L}\d]/gu, ".")).join("|");
    const pattern = new RegExp(`(?<![\\p{L}\\d])(${either})(?![\\p{L}\\d])`, "gu");
    for (const part of either ? page.querySelectorAll("[data-private]") : []) {
      const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(pattern, "▒▒▒");
    }
  }

  function draw() {
    const { html, said, hidden, error } = model.get("page");
    isBusy = false;
    clearTimeout(timer);
    root.removeAttribute("aria-busy");
    if (!error || !page.innerHTML) {
      const menu = document.activeElement?.matches("[data-do=open] select, [data-do=filter] select") && document.activeElement.name;
      const hadFocus = root.contains(document.activeElement);
      page.innerHTML = html;
      find("[data-messages]").append(news, trouble);
      blotOut(hidden);
      drafts.delete(saving);
      for (const box of page.querySelectorAll("textarea, input[name=words]:not([type=hidden])")) {
        box.value = drafts.get(placeOf(box.form)) ?? box.value;
      }
      hasChosen = Boolean(find("[data-draft]"));
      if (hasChosen) addUp();
      if (hadFocus) ((menu && find(`select[name=${menu}]`)) || root).focus({ preventScroll: true });
      if (hadFocus) find(".mk-tabs").scrollIntoView({ block: "nearest" });
    }
    saving = null;
    say(news, error ? "" : said);
    say(trouble, error ?? "", "bad");
    if (error || find(".mk-finish, .sk-advice")) waiting.length = 0; // this needs reading first
    while (waiting.length && !isBusy) replay(waiting.shift());
  }

  window.addEventListener("keydown", onKey, true);
  // Python has one place in the class, so a tab that did not ask for this page steps aside.
  const takeOver = () => (page.replaceChildren(), draw(), root.focus());
  model.on("change:page", () => (isBusy ? draw() : page.replaceChildren(button("Another tab is using this screen. Use it here.", takeOver))));
  draw();
  return () => window.removeEventListener("keydown", onKey, true);
}

export default { render };
