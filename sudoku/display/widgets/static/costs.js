// Sliders for n and m over costs that Python has measured.

const PLOT = { width: 400, height: 270, left: 64, right: 98, top: 12, bottom: 44 };
const MEANINGS = { n: "cells", m: "allowed values" };
const LABEL_GAP = 15;

/** Map a span of numbers on to a span of pixels, so that each doubling is the same distance. */
function logScale(low, high, from, to) {
  return (value) => from + (Math.log(value / low) / Math.log(high / low)) * (to - from);
}

/** Heights for labels, as near to the wanted ones as they can be without touching. */
function spread(wanted) {
  const heights = [];
  let below = Infinity;
  for (const n of range(wanted.length).sort((a, b) => wanted[b] - wanted[a])) {
    below = heights[n] = Math.min(wanted[n], below - LABEL_GAP);
  }
  return heights;
}

function render({ model, el }) {
  const { ways, timed, sizes, start } = model.get("data");
  const quantity = timed ? "Microseconds" : "Operations";
  const at = { ...start };
  const costOf = (way, { n, m }) => way.costs[n][m];
  const amount = (cost) => commas(timed ? Number(cost.toPrecision(3)) : cost);
  const every = ways.flatMap((way) => way.costs.flat());
  const lowest = Math.floor(Math.log10(Math.min(...every)));
  const highest = Math.ceil(Math.log10(Math.max(...every)));
  const [floor, edge] = [PLOT.height - PLOT.bottom, PLOT.width - PLOT.right];
  const y = logScale(10 ** lowest, 10 ** highest, floor, PLOT.top);
  const text = (x, height, anchor, words, more = {}) =>
    svg("text", { x, y: height, "text-anchor": anchor, ...more }, words);

  function axes(axis, x) {
    const powers = range(highest - lowest + 1).map((n) => 10 ** (lowest + n));
    return [
      ...powers.flatMap((cost) => [
        svg("path", { class: "sk-rule", d: `M${PLOT.left} ${y(cost)}H${edge}` }),
        text(PLOT.left - 6, y(cost), "end", commas(cost)),
      ]),
      ...sizes[axis].map((size) => text(x(size), floor + 13, "middle", size)),
      text((PLOT.left + edge) / 2, floor + 33, "middle", `${axis} (${MEANINGS[axis]})`),
      svg("path", { class: "sk-cursor", d: `M${x(sizes[axis][at[axis]])} ${PLOT.top}V${floor}` }),
    ];
  }

  function plot(axis, other) {
    const x = logScale(sizes[axis][0], sizes[axis].at(-1), PLOT.left + 10, edge);
    const lines = ways.map((way) =>
      sizes[axis].map((size, notch) => [x(size), y(costOf(way, { ...at, [axis]: notch }))]),
    );
    const heights = spread(lines.map((points) => points.at(-1)[1]));
    const curves = lines.map((points, n) => {
      const [cx, cy] = points[at[axis]];
      return svg(
        "g",
        { class: `sk-curve sk-way-${n}` },
        svg("polyline", { points: points.join(" ") }),
        svg("circle", { cx, cy, r: 4.5 }),
        text(edge + 9, heights[n], "start", ways[n].name),
      );
    });
    const title = `${quantity} as ${axis} grows, with ${other} = ${sizes[other][at[other]]}`;
    const { width, height } = PLOT;
    const viewBox = `0 0 ${width} ${height}`;
    const picture = { class: "sk-plot", width, height, viewBox, role: "img", "aria-label": title };
    return div("", h("b", {}, title), svg("svg", picture, ...axes(axis, x), ...curves));
  }

  /** The factor for the doubling that led here, or for the next one when a slider is at its start. */
  function growth(way, axis) {
    const upper = Math.max(1, at[axis]);
    const ratio = costOf(way, { ...at, [axis]: upper }) / costOf(way, { ...at, [axis]: upper - 1 });
    return `× ${ratio.toFixed(1)}`;
  }

  function slider(axis) {
    const label = `${axis}, the number of ${MEANINGS[axis]}`;
    const input = h("input", { type: "range", max: sizes[axis].length - 1, "aria-label": label });
    const reading = h("b", { class: "sk-place" });
    const read = () => {
      at[axis] = input.valueAsNumber;
      reading.textContent = `${axis} = ${sizes[axis][at[axis]]} ${MEANINGS[axis]}`;
      input.setAttribute("aria-valuetext", reading.textContent);
    };
    input.value = at[axis];
    input.addEventListener("input", () => (read(), draw()));
    read();
    return div("sk-line sk-slider", reading, input);
  }

  const plots = div("sk-columns");
  const table = h("table", { class: "sk-table", "aria-label": "Costs", "aria-live": "polite" });

  function draw() {
    const doubling = (axis) => {
      const upper = Math.max(1, at[axis]);
      return `${axis}: ${sizes[axis][upper - 1]} → ${sizes[axis][upper]}`;
    };
    const row = (tag, ...cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
    plots.replaceChildren(plot("n", "m"), plot("m", "n"));
    table.replaceChildren(
      row("th", "Way", "Big-O", quantity, doubling("n"), doubling("m")),
      ...ways.map((way) =>
        row("td", way.name, way.bound, amount(costOf(way, at)), growth(way, "n"), growth(way, "m")),
      ),
    );
  }

  mount(el, "Efficiency explorer", div("sk-columns", slider("n"), slider("m")), plots, table);
  draw();
}

export default { render };
