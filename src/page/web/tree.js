// The heap as a tree, at one moment or over the whole zoom.
import { chosen } from "./address.js";
import { isEmpty, sameClock, timeOf } from "./answer.js";
import { data, isDiff, ALL_STATES, WASTE } from "./data.js";
import { measure, nearestRow, remap } from "./series.js";
import { labelOf } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./answer.js").Panel} Panel */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {Frame | undefined} parent
 * @property {Frame[]} children  Those with a width, the widest first.
 * @property {number[]} totals  By run.
 * @property {number} width  Its total or, of two runs, the sum of the larger of each band's.
 * @property {number} waste
 * @property {boolean} isPrefix
 */

export const ALL_ROWS = -1;

export const canSumUp = (/** @type {Answer} */ { dataset }) => sameClock(dataset);

export const chosenMoment = () => chosen("at") || data.asked.at;

/**
 * @param {Answer} answer
 * @param {Panel} panel
 */
export function rowOf(answer, panel) {
  const at = chosenMoment();
  const time = timeOf(at, panel.run, panel.series);
  if (isEmpty(panel) || (at === "all" && canSumUp(answer))) return ALL_ROWS;
  if (at === "end") return panel.window.end - 1;
  return at === "peak" || Number.isNaN(time)
    ? panel.figures.peakRow
    : nearestRow(panel.rows, panel.window, time);
}

export const hasAreas = (/** @type {Answer} */ answer) =>
  answer.panels.every((panel) => rowOf(answer, panel) === ALL_ROWS && panel.figures.area > 0);

export const hasWaste = (/** @type {Answer} */ { dataset, states }) =>
  !isDiff && Boolean(dataset.stateOf && data.runs[0].biography?.observed) && states === ALL_STATES;

/**
 * @param {Answer} answer
 * @param {Panel} panel
 * @param {import("./series.js").Mapping} mapping
 */
function valuesOf(answer, panel, mapping) {
  const row = rowOf(answer, panel);
  const { bands } = measure(
    panel.rows,
    mapping,
    row === ALL_ROWS ? panel.window : { first: row, end: row + 1 },
  );
  return hasAreas(answer) ? bands.area : bands.mean;
}

/**
 * @param {Answer} answer
 * @returns {Frame} The root.
 */
export function treeOf(answer) {
  const { grouping, dataset, mapping, panels } = answer;
  /** @type {NonNullable<typeof grouping.nodes>} */
  const nodes = grouping.nodes ?? [
    [0, ""],
    ...grouping.bands.map((band) => /** @type {[number, string]} */ ([0, labelOf(band)])),
  ];
  /** @type {Frame[]} */
  const frames = [];
  for (const [parent, name, isPrefix = false] of nodes)
    frames.push({
      name,
      parent: frames[parent],
      children: [],
      totals: panels.map(() => 0),
      width: 0,
      waste: 0,
      isPrefix,
    });
  const values = panels.map((panel) => valuesOf(answer, panel, mapping));
  const isWaste = (/** @type {number} */ cell) => WASTE & (1 << (dataset.stateOf?.[cell] ?? 0));
  const wasted =
    hasWaste(answer) &&
    valuesOf(
      answer,
      panels[0],
      remap(mapping, mapping.count, (band, cell) => (isWaste(cell) ? band : -1)),
    );
  grouping.bands.forEach(({ filtered }, band) => {
    const frame = frames[grouping.nodeOf?.[band] ?? band + 1];
    if (filtered) return;
    values.forEach((each, side) => (frame.totals[side] += each[band]));
    frame.waste += wasted ? wasted[band] : 0;
  });
  for (const frame of frames) frame.width = Math.max(...frame.totals);
  for (const frame of [...frames].reverse()) {
    const { parent, children } = frame;
    children.sort((a, b) => b.width - a.width);
    if (!parent || frame.width <= 0) continue;
    // A prefix with one child says nothing that the child does not.
    const own =
      frame.isPrefix && children.length === 1 ? Object.assign(children[0], { parent }) : frame;
    parent.children.push(own);
    parent.width += frame.width;
    parent.waste += frame.waste;
    frame.totals.forEach((total, side) => (parent.totals[side] += total));
  }
  return frames[0];
}
