// Sizes are shares of the slide's height, as it is drawn.
() => {
  const page = Reveal.getCurrentSlide().querySelector(".page");
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true });
  const sizes = [], ticks = [], boxes = [], range = new Range();
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!text.data.trim() || !isShown(parent)) continue;
    range.selectNode(text);
    boxes.push(...range.getClientRects());
    const zoom = parent.currentCSSZoom / page.currentCSSZoom;
    if (!parent.closest("h2")) sizes.push((parseFloat(getComputedStyle(parent).fontSize) * zoom) / 720);
  }
  for (const image of page.querySelectorAll("img")) {
    const box = image.getBoundingClientRect();
    boxes.push(box);
    const inch = box.width / 8; // a plot is 8 inches wide, and its ticks have 11 points
    ticks.push(((11 / 72) * inch) / (720 * Reveal.getScale()));
  }
  const edge = page.getBoundingClientRect();
  const controls = [...document.querySelectorAll(".controls button, .slide-number")].filter(isShown);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return {
    text: Math.min(1, ...sizes),
    plot: Math.min(1, ...ticks),
    empty: sizes.length + ticks.length === 0,
    overflows: boxes.some((b) => b.left < edge.left || b.right > edge.right || b.bottom > edge.bottom + 1),
    covered: controls.some((c) => boxes.some((b) => meet(b, c.getBoundingClientRect()))),
  };
}
