// A question, its options and what Python said of the choice. Python has escaped all the HTML.

function render({ model, el }) {
  const LETTERS = "ABCD";
  const { topics } = model.get("data");
  const card = () => model.get("card");
  const send = (message) => model.send({ seed: card().seed, ...message });
  const markup = (tag, html) => Object.assign(h(tag), { innerHTML: html });
  const another = () => send({ topic: topics[topic.selectedIndex] });
  const topic = menu("Topic", topics, 0, another);
  const next = button("Another question", another);
  const [asked, options, score] = [status("sk-question"), div("sk-options"), div("sk-quiet")];
  const words = status("sk-ruling");
  const help = div("sk-quiet", "Choose an answer, or press its letter. N gives another question.");
  const controls = div("sk-line", next, topic, score);
  const root = mount(el, "Practice", div("sk-card", asked, options, words, controls, help));
  let shown = null;

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === topic) return;
    const key = event.key.toUpperCase();
    if (key === "N") another();
    else options.children[[...LETTERS].indexOf(key)]?.click();
  });

  function draw() {
    const { seed, marked } = card();
    const focused = root.contains(document.activeElement) && document.activeElement !== topic;
    if (seed !== shown) asked.innerHTML = card().question;
    shown = seed;
    options.replaceChildren(...card().options.map((html, choice) => {
      const option = button(h("b", {}, LETTERS[choice]), () => send({ choice }));
      option.append(markup("span", html));
      if (choice === marked?.answer || choice === marked?.choice) {
        option.dataset.tone = choice === marked.answer ? "good" : "bad";
        option.append(h("b", {}, choice === marked.answer ? "✓ right" : "✗ your choice"));
      } else enable(option, !marked);
      return option;
    }));
    words.replaceChildren(...(marked?.words ?? []).map((html) => markup("p", html)));
    words.dataset.tone = marked?.choice === marked?.answer ? "good" : "bad";
    topic.selectedIndex = topics.indexOf(card().topic);
    next.classList.toggle("sk-main", Boolean(marked));
    say(score, card().score);
    if (focused) (marked ? next : root).focus();
  }

  model.on("change:card", draw);
  draw();
}

export default { render };
