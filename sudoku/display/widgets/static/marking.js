// The marking screen. Python draws each page and has escaped all of it. This works its forms.

function render({ model, el }) {
  const [page, news, trouble] = [div("mk-page"), status("sk-quiet mk-news"), h("div", { class: "sk-ruling", role: "alert" })];
  const root = mount(el, "Marking", page);
  root.classList.add("mk-screen", "mathjax_ignore", "tex2jax_ignore");
  const find = (selector) => page.querySelector(selector);
  const ticked = () => [...page.querySelectorAll("[name=ids]:checked")];
  const waiting = []; // keys that were pressed before Python had answered
  let [isBusy, hasChosen] = [false, false];

  function fieldsOf(form) {
    const data = new FormData(form);
    return { ...Object.fromEntries(data), ...(data.has("ids") && { ids: data.getAll("ids") }) };
  }

  function send(message) {
    if (isBusy) return;
    isBusy = true;
    root.setAttribute("aria-busy", true);
    if (message.do === "update") say(news, "Updating the results…");
    model.send(message);
  }

  function addUp() {
    const box = find("#mk-mark [name=points]");
    const sum = ticked().reduce((total, item) => total + Number(item.dataset.points), 0);
    if (box) box.value = ticked().length ? Math.round(sum * 100) / 100 : "";
  }

  page.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const { words, ids } = form.dataset.do === "choice" ? fieldsOf(find("#mk-mark")) : {};
    send({ do: form.dataset.do, words, ids: hasChosen ? ids : undefined, ...fieldsOf(form) });
  });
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
      // The first choice takes the place of the old mark's items. Further ones add to it.
      if (!hasChosen) for (const item of [...ticked(), target]) item.checked = item === target;
      hasChosen = true;
      addUp();
    } else if (["open", "filter"].includes(target.form?.dataset.do)) target.form.requestSubmit();
  });

  /** Work the control that has this key. Returns false if there is none. */
  function press(key) {
    const action = /^[1-9]$/.test(key) && page.querySelectorAll(".mk-action")[key - 1];
    const control = find(`[data-key="${CSS.escape(key)}"]`);
    if (key === "enter") (find("#mk-mark .sk-main") ?? find(".mk-finish button"))?.click();
    else if (action) action.querySelector("input:not([type=hidden]), select, button").focus();
    else if (control?.matches("textarea, input:not([type=checkbox])")) control.focus(), control.select();
    else control?.click();
    return key === "enter" || Boolean(action || control);
  }

  function onKey(event) {
    const [key, { target }] = [event.key.toLowerCase(), event];
    // Until something is clicked, JupyterLab's cell has the focus.
    if (!root.contains(target) && target !== el.closest(".jp-Cell")) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
    const isOwn = key === "enter" ? target.matches("button, summary, select, input:not([type=checkbox])") : isTyping;
    if (key === "escape" && isTyping) root.focus();
    else if (key === "enter" && event.repeat) root.focus(); // a key that is held marks one answer
    else if (isBusy && /^(\d|enter|arrow(left|right))$/.test(key)) waiting.push(key);
    else if (isOwn || (key === "enter" && event.shiftKey) || !press(key)) return;
    event.preventDefault();
    event.stopPropagation();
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
    root.removeAttribute("aria-busy");
    if (!error || !page.innerHTML) {
      const menu = document.activeElement?.matches("[data-do=open] select, [data-do=filter] select") && document.activeElement.name;
      const hadFocus = root.contains(document.activeElement);
      page.innerHTML = html;
      find("[data-messages]").append(news, trouble);
      blotOut(hidden);
      hasChosen = Boolean(find("[data-draft]"));
      if (hasChosen) addUp();
      if (hadFocus) ((menu && find(`select[name=${menu}]`)) || root).focus({ preventScroll: true });
    }
    say(news, error ? "" : said);
    say(trouble, error ?? "", "bad");
    if (error || !find("#mk-mark") || find(".sk-advice")) waiting.length = 0; // this needs reading first
    while (waiting.length && !isBusy) press(waiting.shift());
  }

  window.addEventListener("keydown", onKey, true);
  model.on("change:page", draw);
  draw();
  return () => window.removeEventListener("keydown", onKey, true);
}

export default { render };
