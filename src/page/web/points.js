// The points that a chart draws. Where there are more censuses than pixels, it keeps the lowest and
// the highest of each stretch, and the peak of every layer.
import { remap, walk } from "./series.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./answer.js").Panel} Panel */
/** @typedef {import("./layers.js").Layers} Layers */

/**
 * @typedef {object} Points
 * @property {{rows: number[], values: number[]}[]} lines  By layer. In a stack, all have one `rows`.
 * @property {boolean} isThinned
 * @property {boolean} isBar  No time passes, so there is one point.
 * @property {number} highest  The most that the value axis must show.
 * @property {number} highestRow
 */

export const stacks = (/** @type {Answer} */ { view }) => view !== "lines" && view !== "memory";

/**
 * Visits each row of the zoom with the values that are drawn.
 * @param {Answer} answer
 * @param {Panel} panel
 * @param {Layers} layers
 * @param {(row: number, values: Float64Array) => void} visit
 */
function walkDrawn({ view }, { series, rows, window }, { list, mapping }, visit) {
  const showing = remap(mapping, list.length, (layer) => (list[layer].isHidden ? -1 : layer));
  const pairs = list.flatMap(({ pair }, layer) =>
    pair ? { layer, parts: pair.parts, rows: new Set(series.broken[pair.number]) } : [],
  );
  const [drawn, before] = [0, 0].map(() => new Float64Array(list.length));
  /** @type {typeof visit} */
  const accumulate = (row, values) => {
    const elapsed = row > window.first ? rows.times[row] - rows.times[row - 1] : 0;
    for (let i = 0; i < values.length; i++) drawn[i] += ((before[i] + values[i]) / 2) * elapsed;
    before.set(values);
    visit(row, drawn);
  };
  /** @type {typeof visit} */
  const merge = (row, values) => {
    drawn.set(values);
    for (const { layer, parts, rows } of pairs)
      for (const part of rows.has(row) ? parts : []) {
        drawn[layer] += drawn[part];
        drawn[part] = 0;
      }
    visit(row, drawn);
  };
  walk(rows, showing, window, view === "waste" ? accumulate : pairs.length > 0 ? merge : visit);
}

/** Collects the rows at which some quantity is lowest and highest within each stretch. */
function extremes() {
  const found = { rows: /** @type {number[]} */ ([]), highest: -Infinity, highestRow: 0 };
  let [stretch, low, high] = [-1, 0, 0];
  return {
    found,
    /**
     * @param {number} row
     * @param {number} within  The stretch.
     * @param {number} value
     */
    see(row, within, value) {
      if (within !== stretch) {
        found.rows.push(row, row);
        stretch = within;
        low = high = value;
      }
      // Ties go late for the low and early for the high, so a flat stretch keeps both its ends.
      if (value <= low) [low, found.rows[found.rows.length - 2]] = [value, row];
      if (value > high) [high, found.rows[found.rows.length - 1]] = [value, row];
      if (value > found.highest) [found.highest, found.highestRow] = [value, row];
    },
  };
}

const inOrder = (/** @type {number[]} */ rows) => [...new Set(rows)].sort((a, b) => a - b);

/**
 * @param {Answer} answer
 * @param {Panel} panel  With at least one census.
 * @param {Layers} layers
 * @param {number} stretches
 * @returns {Points}
 */
export function pointsOf(answer, panel, layers, stretches) {
  const { times } = panel.rows;
  const { first, end } = panel.window;
  const { list } = layers;
  const isBar = times[end - 1] === times[first];
  const isThinned = !isBar && end - first > 2 * stretches;
  const rate = stretches / (times[end - 1] - times[first]);
  const [total, own] = [extremes(), list.map(extremes)];
  const isStacked = list.map(({ isGauge }) => stacks(answer) && !isGauge);
  walkDrawn(answer, panel, layers, (row, values) => {
    const stretch = isThinned ? Math.floor((times[row] - times[first]) * rate) : row;
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      if (isStacked[i]) sum += values[i];
      own[i].see(row, isStacked[i] && !list[i].pair ? 0 : stretch, values[i]);
    }
    total.see(row, stretch, sum);
  });

  const tallest = [total, ...own.filter((_, i) => !isStacked[i])].reduce((a, b) =>
    b.found.highest > a.found.highest ? b : a,
  ).found;
  const keep = (/** @type {number[]} */ rows) =>
    isBar ? [tallest.highestRow] : inOrder([first, ...rows, end - 1]);
  const shared = keep(
    [total, ...own.filter((_, i) => isStacked[i])].flatMap(({ found }) => found.rows),
  );
  const lines = own.map(({ found }, i) => ({
    rows: isStacked[i] ? shared : keep(found.rows),
    values: /** @type {number[]} */ ([]),
  }));
  const isKept = new Uint8Array(end);
  for (const rows of new Set(lines.map(({ rows }) => rows)))
    for (const row of rows) isKept[row] = 1;
  walkDrawn(answer, panel, layers, (row, values) => {
    if (isKept[row])
      lines.forEach(
        (line, i) => line.rows[line.values.length] === row && line.values.push(values[i]),
      );
  });
  return { lines, isThinned, isBar, highest: tallest.highest, highestRow: tallest.highestRow };
}
