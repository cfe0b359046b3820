// Draws the bands of each run against time, on one scale.
import { isEmpty, isZoomed, markersOf, sameClock, unitOf } from "./answer.js";
import { data, isDiff } from "./data.js";
import { fitted, picture, svg, textWidth } from "./dom.js";
import { color, filled, paintOf, stroked } from "./paints.js";
import { pointsOf, stacks } from "./points.js";
import { quantity, ticks, PERCENT } from "./units.js";
import { valueTitle } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./answer.js").Panel} Panel */
/** @typedef {import("./layers.js").Layers} Layers */
/** @typedef {import("./points.js").Points} Points */

/**
 * Where a plot lies, in pixels, and the times and the values that it spans.
 * @typedef {{left: number, top: number, width: number, height: number, start: number, end: number,
 *   low: number, high: number}} Frame
 * @typedef {{node: SVGElement, frame: Frame, panel: Panel, points?: Points}} Chart
 */

const SIZE = 11.5;
const MARKER_ROWS = 2;

export const toX = (/** @type {Frame} */ f, /** @type {number} */ time) =>
  f.left + (f.end > f.start ? (time - f.start) / (f.end - f.start) : 0.5) * f.width;

export const toTime = (/** @type {Frame} */ f, /** @type {number} */ x) =>
  f.start + ((x - f.left) / f.width) * (f.end - f.start);

const toY = (/** @type {Frame} */ f, /** @type {number} */ value) =>
  f.top + ((f.high - Math.min(Math.max(value, f.low), f.high)) / (f.high - f.low)) * f.height;

/**
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {import("./dom.js").Attributes} more
 */
export function label(words, x, y, more = {}) {
  return svg("text", { x: +x.toFixed(1), y: +y.toFixed(1), fill: color("quiet"), ...more }, words);
}

/**
 * The whole of a run's time axis.
 * @param {Panel} panel
 */
export function wholeSpan({ series, rows }) {
  return [
    series.start,
    Math.max(rows.times[rows.times.length - 1], series.start + data.asked.leastDuration),
  ];
}

/** @param {Answer} answer */
function spansOf(answer) {
  const spans = answer.panels.map((panel) => {
    const [start, end] = wholeSpan(panel);
    return [Math.max(panel.from, start), Math.min(panel.to, end)];
  });
  const longest = sameClock(answer.dataset)
    ? Math.max(...spans.map(([start, end]) => end - start))
    : 0;
  return spans.map(([start, end]) => [start, Math.max(end, start + Math.max(longest, 0))]);
}

export const markersIn = (
  /** @type {Panel} */ { run, series },
  /** @type {number} */ start,
  /** @type {number} */ end,
) =>
  data.asked.markers ? markersOf(run, series).filter(([time]) => time >= start && time <= end) : [];

/**
 * @param {Answer} answer
 * @param {Layers} layers
 * @param {Panel} panel
 * @param {Points} points
 * @param {Frame} f
 */
function drawBands(answer, { list }, panel, { lines, isBar, isThinned }, f) {
  const path = (/** @type {number[]} */ rows, /** @type {(point: number) => number} */ valueAt) =>
    isBar
      ? [0.35, 0.65].map((part) => `${f.left + part * f.width} ${toY(f, valueAt(0)).toFixed(1)}`)
      : rows.map(
          (row, i) =>
            `${toX(f, panel.rows.times[row]).toFixed(1)} ${toY(f, valueAt(i)).toFixed(1)}`,
        );
  const stacked = stacks(answer) ? lines.filter((_, layer) => !list[layer].isGauge) : [];
  const totals =
    stacked[0]?.rows.map((_, i) => stacked.reduce((sum, { values }) => sum + values[i], 0)) ?? [];
  const floorAt = (/** @type {number} */ i) => (answer.view === "stream" ? -totals[i] / 2 : 0);
  const left = [...totals];
  // A spike between points in one pixel has no area, so only an outline shows it.
  const xOf = (/** @type {number} */ row) => toX(f, panel.rows.times[row]);
  const hasNeedles = (stacks(answer) ? lines.slice(0, 1) : lines).some(({ rows }) =>
    rows.some((row, i) => i > 0 && xOf(row) - xOf(rows[i - 1]) < 0.5),
  );
  const [areas, strokes] = [svg("g"), svg("g")];
  // Each band reaches down to the floor, and the next is painted over it, which leaves no seams.
  lines.forEach(({ rows, values }, layer) => {
    const { paint, isHidden, isGauge } = list[layer];
    if (isHidden) return;
    if (isGauge || answer.view === "lines") {
      const d = `M${path(rows, (i) => values[i]).join("L")}`;
      strokes.prepend(
        stroked(paint, { d, "stroke-width": isThinned ? 1.1 : 1.8, "data-layer": layer }),
      );
      return;
    }
    const top = path(rows, (i) =>
      !stacks(answer)
        ? values[i]
        : answer.view === "share"
          ? left[i] / totals[i] || 0
          : left[i] + floorAt(i),
    );
    const floor =
      answer.view === "stream"
        ? path(rows, floorAt)
        : path([rows[0], rows[rows.length - 1]], () => 0);
    areas.append(
      ...filled(paint, "path", {
        d: `M${[...top, ...floor.reverse()].join("L")}Z`,
        "data-layer": layer,
        stroke: hasNeedles ? paintOf(paint).color : undefined,
        "stroke-linejoin": "round",
      }),
    );
    values.forEach((value, i) => (left[i] -= value));
  });
  return [areas, strokes];
}

/**
 * A line for each marker that can be told from the last, and a name where there is room.
 * @param {Panel} panel
 * @param {Frame} f
 */
function drawMarkers(panel, f, rows = MARKER_ROWS) {
  const group = svg("g", { class: "markers" });
  const free = Array(rows).fill(-Infinity); // where the names of each row end, top first
  const markers = markersIn(panel, f.start, f.end);
  const isCrowded = markers.length > f.width / 12;
  let [d, last] = ["", -Infinity];
  for (const [time, text] of markers) {
    const x = Math.floor(toX(f, time)) + 0.5;
    if (x - last < 3) continue;
    last = x;
    const words = free.some((end) => end < x - 4)
      ? fitted(text, SIZE, Math.min(140, f.width / 3))
      : "";
    const width = words ? textWidth(words, SIZE) : 0;
    const start = x + 4 + width > f.left + f.width ? x - 4 - width : x + 4;
    // Its line must not cross a name in a lower row.
    const row = words
      ? free.findIndex((_, top) => free.slice(top).every((end) => end < Math.min(start, x) - 4))
      : -1;
    const y = row < 0 ? f.top - 4 : f.top - 2 - 15 * (rows - row);
    d += `M${x} ${y}V${isCrowded && row < 0 ? f.top + 2 : f.top + f.height}`;
    if (row < 0) continue;
    group.append(label(words, start, y + 10));
    free[row] = Math.max(start + width, x);
  }
  group.prepend(svg("path", { d, stroke: color("axis"), "stroke-dasharray": "3 3", fill: "none" }));
  return group;
}

/**
 * @param {string} words
 * @param {Frame} f
 * @param {number} x
 * @param {number} y
 */
function drawPeak(words, f, x, y) {
  const half = textWidth(words, SIZE, 600) / 2;
  const middle = Math.min(Math.max(x, f.left + half + 2), f.left + f.width - half);
  const halo = { stroke: color("background"), "stroke-width": 3, "paint-order": "stroke" };
  return svg(
    "g",
    { class: "peak" },
    svg("circle", { cx: x, cy: y, r: 3, fill: color("text"), ...halo }),
    label(words, middle, y - 8, {
      fill: color("text"),
      "font-weight": 600,
      "text-anchor": "middle",
      ...halo,
    }),
  );
}

/**
 * @param {Panel} panel
 * @param {Frame} f
 * @param {boolean} isBar
 */
function drawTimeAxis({ series, rows, window }, f, isBar) {
  const bottom = f.top + f.height;
  const along = (/** @type {number} */ room) =>
    ticks(series.timeUnit, f.start, f.end, f.width / room, series.clock === "era");
  const widest =
    isBar || f.end <= f.start
      ? 0
      : Math.max(0, ...along(70).map(([, words]) => textWidth(words, SIZE)));
  /** @type {[number, string][]} */
  const marks = isBar
    ? [[(f.start + f.end) / 2, quantity(rows.times[window.first], series.timeUnit)]]
    : widest > 0
      ? along(Math.max(f.width < 400 ? 50 : 70, widest + 16))
      : [];
  const d = marks.map(([time]) => `M${Math.floor(toX(f, time)) + 0.5} ${bottom}v5`).join("");
  const middleOf = (/** @type {[number, string]} */ [time, words]) =>
    Math.min(toX(f, time), f.left + f.width + 6 - textWidth(words, SIZE) / 2);
  return svg(
    "g",
    { class: "times", "text-anchor": "middle" },
    svg("path", { d: `M${f.left} ${bottom + 0.5}h${f.width}${d}`, stroke: color("axis") }),
    marks.map((mark) => label(mark[1], middleOf(mark), bottom + 19)),
    label(series.clock, f.left + f.width / 2, bottom + 36),
  );
}

/**
 * True if the command line's limits for the value axis are in this answer's units.
 * @param {Answer} answer
 */
function hasAskedUnits({ grouping, view }) {
  return grouping.asked && view !== "share" && (view === "waste") === (data.asked.view === "waste");
}

const cutOf = (/** @type {Answer} */ answer) => (hasAskedUnits(answer) ? data.asked.yMax : 0);

/**
 * @param {Answer} answer
 * @param {Layers} layers
 * @param {number} width  Of each chart.
 * @param {number} height
 * @param {boolean} isMinor  It is small, names no marker, and has a scale of its own.
 * @returns {Chart[]}
 */
export function drawCharts(answer, layers, width, height, isMinor = false) {
  const { view, panels } = answer;
  const stretches = Math.max(
    Math.round(width / (view === "stream" || layers.list.length > 40 ? 4 : 2)),
    16,
  );
  const allPoints = panels.map((panel) =>
    isEmpty(panel) ? undefined : pointsOf(answer, panel, layers, stretches),
  );
  const isWhole =
    layers.list.every(({ isHidden }) => !isHidden) &&
    !answer.grouping.bands.some(({ filtered }) => filtered);
  const least =
    !isMinor && hasAskedUnits(answer) && view === data.asked.view && isWhole && !isZoomed(answer)
      ? data.asked.leastValue
      : 0;
  const highest = Math.max(least, ...allPoints.map((points) => points?.highest ?? 0)) || 1;
  const cut = isMinor ? 0 : cutOf(answer);
  const spans = spansOf(answer);
  const markerRows = isMinor ? 0 : MARKER_ROWS;
  const hasMarkers = panels.some(
    (panel, side) => markersIn(panel, spans[side][0], spans[side][1]).length > 0,
  );
  const top = (isDiff ? 22 : 0) + (hasMarkers ? 8 + 15 * markerRows : 8);
  const plotHeight = height - top - 42;
  const span =
    view === "share" ? 1 : cut || highest * (1 + 22 / plotHeight) * (view === "stream" ? 1.06 : 1);
  const [low, high] = view === "stream" ? [-span / 2, span / 2] : [0, span];
  const values = ticks(
    view === "share" ? PERCENT : unitOf(answer),
    low,
    high,
    plotHeight / (isMinor ? 30 : 48),
    view !== "share" && view !== "waste",
  );
  const left =
    Math.ceil(Math.max(0, ...values.map(([, words]) => textWidth(words, SIZE)))) +
    (width < 480 ? 8 : 30);

  return panels.map((panel, side) => {
    const [points, [start, end]] = [allPoints[side], spans[side]];
    const f = { left, top, width: width - left - 8, height: plotHeight, start, end, low, high };
    const grid = values.map(([value]) => `M${left} ${Math.floor(toY(f, value)) + 0.5}h${f.width}`);
    const marksPeak =
      points &&
      isWhole &&
      points.highest > 0 &&
      points.highest <= span &&
      ["stack", "stream", "memory"].includes(view);
    const node = picture(
      width,
      height,
      {
        "font-size": SIZE,
        "aria-hidden": true,
      },
      isDiff &&
        label(fitted(`${["Before", "After"][side]}: ${panel.run.file}`, 13.5, f.width), left, 14, {
          fill: color("text"),
          "font-size": 13,
          "font-weight": 600,
        }),
      svg("path", { d: grid.join(""), stroke: color("grid") }),
      svg(
        "g",
        { class: "values", "text-anchor": "end" },
        values.map(([value, words]) => label(words, left - 6, toY(f, value) + 4)),
      ),
      width >= 480 &&
        label(fitted(valueTitle(answer), SIZE, height), 0, 0, {
          transform: `translate(11 ${top + plotHeight / 2}) rotate(-90)`,
          "text-anchor": "middle",
        }),
      points && drawBands(answer, layers, panel, points, f),
      !points?.isBar && drawMarkers(panel, f, markerRows),
      drawTimeAxis(panel, f, points?.isBar ?? false),
      marksPeak &&
        drawPeak(
          `peak ${quantity(points.highest, answer.dataset.unit)}`,
          f,
          points.isBar ? left + f.width / 2 : toX(f, panel.rows.times[points.highestRow]),
          toY(f, view === "stream" ? points.highest / 2 : points.highest),
        ),
    );
    return { node, frame: f, panel, points };
  });
}

/**
 * Fades every band in `root` but one. -1 fades none.
 * @param {Element} root
 * @param {number} layer
 */
export function highlight(root, layer) {
  const isDrawn = root.querySelector(`[data-layer="${layer}"]`);
  for (const node of root.querySelectorAll("[data-layer]")) {
    const isFaded = isDrawn && node.getAttribute("data-layer") !== String(layer);
    for (const part of /** @type {const} */ (["fill", "stroke"])) {
      const own = node.getAttribute(part) ?? "none";
      // Bands lie over one another, so fading mixes in the background instead of seeing through.
      const faded = `color-mix(in srgb, ${own.startsWith("#") ? own : "gray"} 22%, var(--background))`;
      /** @type {SVGElement} */ (node).style[part] = isFaded && own !== "none" ? faded : "";
    }
  }
}
