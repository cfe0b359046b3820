// @ts-check
// Shows a chart that the library has laid out, and moves its bands within the frame it was given.
"use strict";

/**
 * @typedef {{color: string, ink?: string, hatch?: number, outlined?: boolean, dash?: number[]}} Paint
 * @typedef {Paint & {kind: string, points: number[][], size: number, text?: string, bold?: boolean,
 *   upward?: boolean, layer?: number, anchor?: number, peak?: boolean}} Item
 * @typedef {Paint & {label: string, line: boolean, band?: string}} Layer
 * @typedef {{span: number, step: number, size: number, unit: string, decimals: number}} Rung
 * @typedef {{from: number, size: number, unit: string}} Multiple
 * @typedef {{x: number, y: number, width: number, height: number, start: number, end: number,
 *   low: number, high: number, highest: number}} Frame
 * @typedef {{width: number, height: number, mode: string, bar: boolean, description: string,
 *   frame: Frame, items: Item[], layers: Layer[], timeTicks: Rung[], valueTicks: Rung[],
 *   timeUnits: Multiple[], valueUnits: Multiple[]}} Chart
 * @typedef {{thinned: boolean, rows: number[][]}} Points  A row is [time, era, ...values].
 * @typedef {[string, string, number, number, number, number, string]} Band
 * @typedef {{noun: string, per: string, units: Multiple[], rows: Band[]}} Table
 * @typedef {{name: string, first: boolean, timed: boolean, chart: Chart, points?: Points,
 *   table?: Table}} View
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{views: View[], markers: [number, string][]}} */
const profile = JSON.parse(byId("profile").textContent ?? "");

const state = {
  view: profile.views[0],
  frame: profile.views[0].chart.frame,
  /** @type {number[] | null} */ zoom: null,
  /** @type {Set<number>} */ hidden: new Set(),
  /** @type {number[][][]} By layer and row: the values of the lower and the upper edge. */ edges: [],
  /** @type {number | null} */ dragFrom: null,
};

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function addSvg(parent, tag, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return parent.appendChild(node);
}

/** @param {Element} parent @param {string} tag */
function addHtml(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

/** @param {number} value @param {Multiple[]} units */
function quantity(value, units, digits = 3) {
  if (value === 0) return "0";
  const { size, unit } = units.filter((m) => m.from <= Math.abs(value)).pop() ?? units[0];
  const shown = Math.abs(value / size);
  return (value < 0 ? "−" : "") + (shown >= 10 ** digits ? Math.round(shown) : +shown.toPrecision(digits)) + unit;
}

const points = () => /** @type {Points} */ (state.view.points ?? profile.views[0].points);
const toX = (/** @type {number} */ time, f = state.frame) => f.x + ((time - f.start) / (f.end - f.start)) * f.width;
const toY = (/** @type {number} */ value, f = state.frame) => f.y + ((f.high - value) / (f.high - f.low)) * f.height;
const toTime = (/** @type {number} */ x, f = state.frame) => f.start + ((x - f.x) / f.width) * (f.end - f.start);

/** The colour or the pattern for a paint. @param {Paint} paint */
function fillOf({ color, ink = color, hatch = 0 }) {
  const id = `hatch${hatch}${color.slice(1)}${ink.slice(1)}`;
  if (hatch && !document.getElementById(id)) {
    const pattern = addSvg(byId("defs"), "pattern", { id, width: 6, height: 6, patternUnits: "userSpaceOnUse" });
    const strokes = ["M-1 7 7-1M-1 1 1-1M5 7 7 5", "M-1-1 7 7M5-1 7 1M-1 5 1 7", "M0 .5H6", "M.5 0V6"];
    addSvg(pattern, "rect", { width: 6, height: 6, fill: color });
    addSvg(pattern, "path", { d: strokes.filter((_, i) => hatch & (1 << i)).join(""), stroke: ink, "stroke-width": 0.8 });
  }
  return hatch ? `url(#${id})` : color;
}

/** @param {Element} parent @param {Item} item */
function paintItem(parent, item) {
  const [[x, y], , far] = item.points;
  if (item.kind === "text") {
    const node = addSvg(parent, "text", { x, y, fill: item.color, "font-size": item.size, "font-weight": item.bold ? 600 : 400 });
    if (item.upward) node.setAttribute("transform", `rotate(-90 ${x} ${y})`);
    node.textContent = item.text ?? "";
    return node;
  }
  const points = item.points.join(" ");
  const stroke = item.outlined ? item.ink ?? "none" : "none";
  if (item.kind === "line")
    return addSvg(parent, "polyline", { points, fill: "none", stroke: item.color, "stroke-width": item.size, "stroke-dasharray": String(item.dash ?? "none") });
  if (item.kind === "dot")
    return addSvg(parent, "circle", { cx: (x + far[0]) / 2, cy: (y + far[1]) / 2, r: (far[0] - x) / 2, fill: item.color, stroke, "stroke-width": item.size });
  if (item.kind === "target") return addSvg(parent, "polygon", { points, fill: "transparent", class: "target", tabindex: 0, role: "button" });
  return addSvg(parent, "polygon", { points, fill: fillOf(item), stroke, "stroke-width": item.size });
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
  return Array.from({ length: (beyond < 0 ? rows.length : beyond + 1) - first }, (_, i) => first + i);
}

/** Narrows the library's frame to the zoom, and to what is left showing. */
function reframe() {
  const { frame, mode } = state.view.chart;
  const [start, end] = state.zoom ?? [frame.start, frame.end];
  state.frame = { ...frame, start, end };
  if (mode === "share" || (!state.zoom && state.hidden.size === 0)) return;
  const rows = visibleRows();
  const top = Math.max(0, ...state.edges.map((edge) => rows.reduce((most, i) => Math.max(most, edge[i][1]), 0)));
  const part = Math.min(((mode === "stream" ? 2 : 1) * top) / frame.highest, 1) || 1;
  state.frame = { ...state.frame, low: frame.low * part, high: frame.high * part };
}

/** @param {Rung[]} ladder @param {number} low @param {number} high @returns {[number, string][]} */
function ticks(ladder, low, high) {
  const { step, size, unit, decimals } = ladder.filter((r) => r.span >= (high - low) * 0.999).pop() ?? ladder[0];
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
  const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ anchor, text = "") => {
    addSvg(parent, "text", { x, y, "text-anchor": anchor, "font-size": 11.5, fill: "var(--quiet)" }).textContent = text;
  };
  for (const [value, text] of ticks(valueTicks, low, high)) {
    addSvg(parent, "path", { d: `M${x} ${Math.floor(toY(value)) + 0.5}h${width}`, stroke: "var(--grid)" });
    label(x - 8, toY(value) + 4, "end", text);
  }
  if (bar) label(x + width / 2, y + height + 19, "middle", quantity(points().rows[0][0], timeUnits));
  for (const [time, text] of bar ? [] : ticks(timeTicks, start, end)) {
    addSvg(parent, "path", { d: `M${Math.floor(toX(time)) + 0.5} ${y + height}v5`, stroke: "var(--axis)" });
    label(toX(time), y + height + 19, "middle", text);
  }
}

/** @param {Element} parent */
function drawBands(parent) {
  const { layers, bar } = state.view.chart;
  const rows = bar ? [0, 0] : visibleRows();
  const xs = rows.map((row, i) => (bar ? state.frame.x + state.frame.width * (0.35 + 0.3 * i) : toX(points().rows[row][0])));
  layers.forEach((layer, index) => {
    if (state.hidden.has(index)) return;
    const trace = (/** @type {number} */ side) =>
      rows.map((row, i) => [+xs[i].toFixed(1), +toY(state.edges[index][row][side]).toFixed(1)]);
    const outline = layer.line ? trace(1) : [...trace(1), ...trace(0).reverse()];
    const size = layer.line ? (points().thinned ? 1.1 : 1.8) : 0.6;
    const node = paintItem(layer.line ? byId("lines") : parent, { ...layer, kind: layer.line ? "line" : "area", points: outline, size });
    node.setAttribute("data-band", String(index));
  });
}

/** Paints the rest of the library's layout. Markers follow the zoom. @param {Element} parent */
function drawItems(parent) {
  const { items, frame } = state.view.chart;
  for (const item of items) {
    const { anchor, layer } = item;
    if (item.peak && (state.zoom || state.hidden.size > 0)) continue;
    if (anchor !== undefined && (anchor < state.frame.start || anchor > state.frame.end)) continue;
    const node = paintItem(parent, item);
    if (anchor !== undefined) node.setAttribute("transform", `translate(${toX(anchor) - toX(anchor, frame)})`);
    if (item.kind !== "target" && (item.kind !== "text" || item.peak || layer !== undefined)) node.classList.add("over");
    if (layer === undefined) continue;
    node.classList.toggle("off", state.hidden.has(layer));
    if (item.kind === "target") watchLegendEntry(node, layer);
  }
}

/** @param {SVGElement} node @param {number} layer */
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

/** Fades every band but one; -1 fades none. @param {number} layer */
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
  addSvg(addSvg(addSvg(chart, "defs", { id: "defs" }), "clipPath", { id: "frame" }), "rect", { x, y, width, height });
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

/** @param {number} x @param {number} layer  The band under the pointer. @returns {number} The census's x. */
function fillReadout(x, layer) {
  const { layers, valueUnits, timeUnits, mode, bar } = state.view.chart;
  const distance = (/** @type {number} */ time) => Math.abs(toX(time) - x);
  const row = points().rows.filter((r) => r[1] > 0).reduce((a, b) => (distance(b[0]) < distance(a[0]) ? b : a));
  const units = mode === "share" ? profile.views[0].chart.valueUnits : valueUnits;
  const shown = layers.map((_, i) => i).filter((i) => !state.hidden.has(i) && row[i + 2] > 0);
  const total = shown.reduce((sum, i) => sum + (layers[i].line && mode !== "lines" ? 0 : row[i + 2]), 0);
  const readout = byId("readout");
  const line = (name = "", value = "", className = "", color = "") => {
    const node = addHtml(readout, "div", "", className);
    if (color) addHtml(node, "i", "", "swatch").style.background = color;
    addHtml(node, "span", name);
    addHtml(node, "span", value);
  };
  readout.replaceChildren();
  const counter = state.view.name === "memory" || state.view.name === "sparks";
  const moment = [state.view.timed ? quantity(row[0], timeUnits, 4) : "", counter ? "" : `era ${row[1]}`];
  line(moment.filter(Boolean).join(" · "), mode === "overlay" ? "" : quantity(total, units), "total");
  for (const [time, text] of state.view.timed ? profile.markers.filter((m) => distance(m[0]) < 4).slice(0, 3) : [])
    line(`marker ${text}`, quantity(time, timeUnits, 4), "quiet");
  for (const i of shown.filter((i, rank) => rank < 16 || i === layer)) {
    const value = mode === "share" ? `${((100 * row[i + 2]) / total).toFixed(1)}%` : quantity(row[i + 2], units);
    line(layers[i].label, value, i === layer ? "current" : "", layers[i].color);
  }
  return bar ? x : toX(row[0]);
}

/** @param {number} x @param {number} width */
function showCursor(x, width) {
  for (const [name, value] of Object.entries({ x, width, opacity: width > 1 ? 0.15 : 0.6 }))
    byId("cursor").setAttribute(name, String(value));
}

/** @param {SVGElement} plot */
function watchPlot(plot) {
  const readout = byId("readout");
  const locate = (/** @type {PointerEvent} */ event) => {
    const box = byId("chart").getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * state.view.chart.width;
    return { x: Math.min(Math.max(x, state.frame.x), state.frame.x + state.frame.width), box };
  };
  plot.onpointerdown = (event) => {
    if (state.view.chart.bar || event.button !== 0) return;
    state.dragFrom = locate(event).x;
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => {
    const { x, box } = locate(event);
    readout.hidden = state.dragFrom !== null;
    if (state.dragFrom !== null) return showCursor(Math.min(x, state.dragFrom), Math.abs(x - state.dragFrom));
    showCursor(fillReadout(x, Number(/** @type {Element} */ (event.target).getAttribute("data-band") ?? -1)) - 0.5, 1);
    const left = event.clientX - box.left;
    const flipped = left + 16 + readout.offsetWidth > box.width;
    readout.style.left = `${Math.max(flipped ? left - 16 - readout.offsetWidth : left + 16, 0)}px`;
    readout.style.top = `${Math.max(Math.min(event.clientY - box.top + 12, box.height - readout.offsetHeight), 0)}px`;
  };
  plot.onpointerup = (event) => {
    const [from, to] = [state.dragFrom ?? NaN, locate(event).x];
    const ladder = state.view.chart.timeTicks;
    const range = [toTime(Math.min(from, to)), toTime(Math.max(from, to))];
    state.dragFrom = null;
    if (!(Math.abs(to - from) > 5 && range[1] - range[0] > ladder[ladder.length - 1].span / 4)) return;
    state.zoom = range;
    draw();
  };
  plot.onpointercancel = plot.onpointerleave = () => {
    state.dragFrom = null;
    readout.hidden = true;
    showCursor(0, 0);
  };
  plot.ondblclick = () => show(state.view);
}

/** @param {View} view */
function show(view, keepZoom = false) {
  const { start, end } = view.chart.frame;
  const sameAxis = start === state.view.chart.frame.start && end === state.view.chart.frame.end;
  Object.assign(state, { view, zoom: keepZoom && sameAxis ? state.zoom : null, hidden: new Set() });
  for (const tab of byId("tabs").children) tab.setAttribute("aria-selected", String(tab.textContent === view.name));
  byId("readout").hidden = true;
  restack();
  draw();
  drawTable();
}

addEventListener("DOMContentLoaded", () => {
  for (const view of profile.views) {
    const tab = addHtml(byId("tabs"), "button", view.name);
    tab.setAttribute("role", "tab");
    tab.onclick = () => show(view, true);
  }
  byId("reset").onclick = () => show(state.view);
  show(profile.views.find((view) => view.first) ?? profile.views[0]);
});
