// @ts-check
// Shows a chart that the library has laid out, and moves its bands within the frame it was given.

const points = () => /** @type {Points} */ (state.view.points ?? profile.views[0].points);
const toX = (/** @type {number} */ time, f = state.frame) =>
  f.x + ((time - f.start) / (f.end - f.start)) * f.width;
const toY = (/** @type {number} */ value, f = state.frame) =>
  f.y + ((f.high - value) / (f.high - f.low)) * f.height;
const toTime = (/** @type {number} */ x, f = state.frame) =>
  f.start + ((x - f.x) / f.width) * (f.end - f.start);

/**
 * The colour or the pattern for a paint.
 * @param {Paint} paint
 */
function fillOf({ color, ink = color, hatch = 0 }) {
  const id = `hatch${hatch}${color.slice(1)}${ink.slice(1)}`;
  if (hatch && !document.getElementById(id)) {
    const pattern = addSvg(byId("defs"), "pattern", {
      id,
      width: 6,
      height: 6,
      patternUnits: "userSpaceOnUse",
    });
    const strokes = [
      "M-1 7 7-1M-1 1 1-1M5 7 7 5",
      "M-1-1 7 7M5-1 7 1M-1 5 1 7",
      "M0 .5H6",
      "M.5 0V6",
    ];
    addSvg(pattern, "rect", { width: 6, height: 6, fill: color });
    addSvg(pattern, "path", {
      d: strokes.filter((_, i) => hatch & (1 << i)).join(""),
      stroke: ink,
      "stroke-width": 0.8,
    });
  }
  return hatch ? `url(#${id})` : color;
}

/**
 * @param {Element} parent
 * @param {Item} item
 */
function paintItem(parent, item) {
  const [[x, y], , far] = item.points;
  if (item.kind === "text") {
    const node = addSvg(parent, "text", {
      x,
      y,
      fill: item.color,
      "font-size": item.size,
      "font-weight": item.bold ? 600 : 400,
    });
    if (item.upward) node.setAttribute("transform", `rotate(-90 ${x} ${y})`);
    node.textContent = item.text ?? "";
    return node;
  }
  const points = item.points.join(" ");
  const stroke = item.outlined ? (item.ink ?? "none") : "none";
  if (item.kind === "line")
    return addSvg(parent, "polyline", {
      points,
      fill: "none",
      stroke: item.color,
      "stroke-width": item.size,
      "stroke-dasharray": String(item.dash ?? "none"),
    });
  if (item.kind === "dot")
    return addSvg(parent, "circle", {
      cx: (x + far[0]) / 2,
      cy: (y + far[1]) / 2,
      r: (far[0] - x) / 2,
      fill: item.color,
      stroke,
      "stroke-width": item.size,
    });
  if (item.kind === "target")
    return addSvg(parent, "polygon", {
      points,
      fill: "transparent",
      class: "target",
      tabindex: 0,
      role: "button",
    });
  return addSvg(parent, "polygon", {
    points,
    fill: fillOf(item),
    stroke,
    "stroke-width": item.size,
  });
}

/** Stacks the layers that are not hidden. */
function restack() {
  const { mode, layers } = state.view.chart;
  const stacked = layers.map((layer) => !layer.line && mode !== "overlay");
  state.edges = layers.map(() => []);
  for (const row of points().rows) {
    const values = layers.map((_, i) => (state.hidden.has(i) ? 0 : row[i + 2]));
    const total = values.reduce((sum, value, i) => (stacked[i] ? sum + value : sum), 0);
    const factor = mode === "share" && total > 0 ? 1 / total : 1;
    let top = mode === "stream" ? total / 2 : total * factor;
    const base = mode === "stream" ? -top : 0;
    values.forEach((value, i) => {
      state.edges[i].push([base, stacked[i] ? top : value]);
      if (stacked[i]) top -= value * factor;
    });
  }
}

/** The rows in view, with one more on each side. */
function visibleRows() {
  const rows = points().rows;
  const inside = rows.findIndex((row) => row[0] >= state.frame.start);
  const beyond = rows.findIndex((row) => row[0] > state.frame.end);
  const first = inside < 0 ? rows.length - 1 : Math.max(inside - 1, 0);
  return Array.from(
    { length: (beyond < 0 ? rows.length : beyond + 1) - first },
    (_, i) => first + i,
  );
}

/** Narrows the library's frame to the zoom, and to what is left showing. */
function reframe() {
  const { frame, mode } = state.view.chart;
  const [start, end] = state.zoom ?? [frame.start, frame.end];
  state.frame = { ...frame, start, end };
  if (mode === "share" || (!state.zoom && state.hidden.size === 0)) return;
  const rows = visibleRows();
  const top = Math.max(
    0,
    ...state.edges.map((edge) => rows.reduce((most, i) => Math.max(most, edge[i][1]), 0)),
  );
  const part = Math.min(((mode === "stream" ? 2 : 1) * top) / frame.highest, 1) || 1;
  state.frame = { ...state.frame, low: frame.low * part, high: frame.high * part };
}

/**
 * @param {Rung[]} ladder
 * @param {number} low
 * @param {number} high
 * @returns {[number, string][]}
 */
function ticks(ladder, low, high) {
  const { step, size, unit, decimals } =
    ladder.filter((r) => r.span >= (high - low) * 0.999).pop() ?? ladder[0];
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.max(Math.floor(high / step + 1e-9) - first + 1, 0) }, (_, i) => {
    const value = (first + i) * step;
    return [value, value ? `${+(value / size).toFixed(decimals)}${unit}`.replace("-", "−") : "0"];
  });
}

/** @param {Element} parent */
function drawTicks(parent) {
  const { x, y, width, height, start, end, low, high } = state.frame;
  const { valueTicks, timeTicks, timeUnits, bar } = state.view.chart;
  const label = (
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {string} */ anchor,
    text = "",
  ) => {
    addSvg(parent, "text", {
      x,
      y,
      "text-anchor": anchor,
      "font-size": 11.5,
      fill: "var(--quiet)",
    }).textContent = text;
  };
  for (const [value, text] of ticks(valueTicks, low, high)) {
    addSvg(parent, "path", {
      d: `M${x} ${Math.floor(toY(value)) + 0.5}h${width}`,
      stroke: "var(--grid)",
    });
    label(x - 8, toY(value) + 4, "end", text);
  }
  if (bar)
    label(x + width / 2, y + height + 19, "middle", quantity(points().rows[0][0], timeUnits));
  for (const [time, text] of bar ? [] : ticks(timeTicks, start, end)) {
    addSvg(parent, "path", {
      d: `M${Math.floor(toX(time)) + 0.5} ${y + height}v5`,
      stroke: "var(--axis)",
    });
    label(toX(time), y + height + 19, "middle", text);
  }
}

/** @param {Element} parent */
function drawBands(parent) {
  const { layers, bar } = state.view.chart;
  const rows = bar ? [0, 0] : visibleRows();
  const xs = rows.map((row, i) =>
    bar ? state.frame.x + state.frame.width * (0.35 + 0.3 * i) : toX(points().rows[row][0]),
  );
  layers.forEach((layer, index) => {
    if (state.hidden.has(index)) return;
    const trace = (/** @type {number} */ side) =>
      rows.map((row, i) => [+xs[i].toFixed(1), +toY(state.edges[index][row][side]).toFixed(1)]);
    const outline = layer.line ? trace(1) : [...trace(1), ...trace(0).reverse()];
    const size = layer.line ? (points().thinned ? 1.1 : 1.8) : 0.6;
    const node = paintItem(layer.line ? byId("lines") : parent, {
      ...layer,
      kind: layer.line ? "line" : "area",
      points: outline,
      size,
    });
    node.setAttribute("data-band", String(index));
  });
}

/**
 * Paints the rest of the library's layout. Markers follow the zoom.
 * @param {Element} parent
 */
function drawItems(parent) {
  const { items, frame } = state.view.chart;
  for (const item of items) {
    const { anchor, layer } = item;
    if (item.peak && (state.zoom || state.hidden.size > 0)) continue;
    if (anchor !== undefined && (anchor < state.frame.start || anchor > state.frame.end)) continue;
    const node = paintItem(parent, item);
    if (anchor !== undefined)
      node.setAttribute("transform", `translate(${toX(anchor) - toX(anchor, frame)})`);
    if (item.kind !== "target" && (item.kind !== "text" || item.peak || layer !== undefined))
      node.classList.add("over");
    if (layer === undefined) continue;
    node.classList.toggle("off", state.hidden.has(layer));
    if (item.kind === "target") watchLegendEntry(node, layer);
  }
}

/**
 * @param {SVGElement} node
 * @param {number} layer
 */
function watchLegendEntry(node, layer) {
  const toggle = () => {
    if (!state.hidden.delete(layer)) state.hidden.add(layer);
    restack();
    draw();
  };
  node.setAttribute("aria-label", state.view.chart.layers[layer].label);
  node.setAttribute("aria-pressed", String(!state.hidden.has(layer)));
  node.onpointerenter = () => highlight(layer);
  node.onpointerleave = () => highlight(-1);
  node.onclick = toggle;
  node.onkeydown = (event) => event.key === "Enter" && toggle();
}

/**
 * Fades every band but one; -1 fades none.
 * @param {number} layer
 */
function highlight(layer) {
  const active = layer >= 0 && !state.hidden.has(layer);
  for (const node of byId("chart").querySelectorAll("[data-band]")) {
    const own = Number(node.getAttribute("data-band"));
    const paint = state.view.chart.layers[own];
    const faded = active && own !== layer;
    // Bands lie over one another, so fading mixes in the background instead of seeing through.
    const color = `color-mix(in srgb, ${paint.color} 22%, var(--background))`;
    node.setAttribute("style", faded ? `${paint.line ? "stroke" : "fill"}:${color}` : "");
  }
}

function draw() {
  reframe();
  const chart = byId("chart");
  const { x, y, width, height } = state.frame;
  chart.replaceChildren();
  chart.setAttribute("viewBox", `0 0 ${state.view.chart.width} ${state.view.chart.height}`);
  chart.setAttribute("aria-label", state.view.chart.description);
  addSvg(addSvg(addSvg(chart, "defs", { id: "defs" }), "clipPath", { id: "frame" }), "rect", {
    x,
    y,
    width,
    height,
  });
  drawTicks(addSvg(chart, "g", { id: "ticks" }));
  const plot = addSvg(chart, "g", { class: "plot", "clip-path": "url(#frame)" });
  addSvg(plot, "rect", { id: "plot", x, y, width, height, fill: "transparent" });
  const areas = addSvg(plot, "g");
  addSvg(plot, "g", { id: "lines" });
  drawBands(areas);
  drawItems(chart);
  addSvg(chart, "rect", { id: "cursor", class: "over", y, height, fill: "var(--text)" });
  watchPlot(plot);
  byId("reset").hidden = !state.zoom && state.hidden.size === 0;
}
