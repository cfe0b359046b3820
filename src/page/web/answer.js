// From the reader's choices to the figures that answer them.
import { chosen } from "./address.js";
import { data, ALL_STATES, WASTE } from "./data.js";
import { add, measure, rowsOf, windowOf } from "./series.js";
import { parseTime } from "./units.js";

/** @typedef {import("./data.js").Dataset} Dataset */
/** @typedef {import("./data.js").Grouping} Grouping */
/** @typedef {import("./data.js").Run} Run */
/** @typedef {import("./data.js").Series} Series */
/** @typedef {{dataset: Dataset, grouping: Grouping}} Subject */

/**
 * One run within the zoom.
 * @typedef {object} Panel
 * @property {Run} run
 * @property {Series} series
 * @property {import("./series.js").Rows} rows
 * @property {number} from  This and `to` are infinite where the zoom is open.
 * @property {number} to
 * @property {import("./series.js").Window} window
 * @property {import("./series.js").Figures} figures
 */

/**
 * @typedef {Subject & {view: string, states: number, mapping: import("./series.js").Mapping,
 *   panels: Panel[]}} Answer
 */

/** @type {Subject[]} */
export const subjects = data.datasets.flatMap((dataset) =>
  dataset.groupings.map((grouping) => ({ dataset, grouping })),
);

const HEAP_VIEWS = ["stack", "share", "lines", "stream", "waste", "flame"];

export const sameClock = (/** @type {Dataset} */ { series }) =>
  series.every(
    ({ clock, timeSymbol }) => clock === series[0].clock && timeSymbol === series[0].timeSymbol,
  );

/** @param {string} view */
export function subjectsOf(view) {
  return subjects.filter(({ dataset, grouping }) => {
    if (dataset.source !== "heap" || !HEAP_VIEWS.includes(view)) return dataset.source === view;
    if (view === "flame") return !grouping.fixed;
    const hasWaste = dataset.stateOf || (dataset.states & ~WASTE) === 0;
    return view !== "waste" || (hasWaste && dataset.comparable && sameClock(dataset));
  });
}

export const views = [
  ...new Set([...HEAP_VIEWS, ...data.datasets.map(({ source }) => source)]),
].filter((view) => view !== "heap" && subjectsOf(view).length > 0);

export const statesWord = (/** @type {number} */ set) =>
  set === ALL_STATES ? "all" : data.states.words.filter((_, state) => set & (1 << state)).join(",");

/** @param {string} word */
function statesNamed(word) {
  const numbers = word.split(",").map((each) => data.states.words.indexOf(each));
  return word === "all"
    ? ALL_STATES
    : numbers.reduce((set, state) => (state < 0 ? set : set | (1 << state)), 0);
}

export const possibleStates = (/** @type {Dataset} */ dataset, /** @type {string} */ view) =>
  dataset.states & (view === "waste" ? WASTE : ALL_STATES);

/**
 * The states that count.
 * @param {Subject} subject
 * @param {string} view
 */
function statesOf({ dataset, grouping }, view) {
  const possible = possibleStates(dataset, view);
  if (!dataset.stateOf || grouping.fixed) return possible;
  return statesNamed(chosen("only")) & possible || grouping.states & possible || possible;
}

/**
 * A time, which counts from the end if it is negative, or the first such marker after `after`. NaN
 * if it is neither.
 * @param {string} text
 * @param {Run} run
 * @param {Series} series
 */
export function timeOf(text, run, series, after = -Infinity) {
  const time = parseTime(text, series.timeUnit);
  const { times } = rowsOf(series);
  if (!Number.isNaN(time))
    return time < 0 || Object.is(time, -0) ? times[times.length - 1] + time : time;
  return markersOf(run, series).find(([at, name]) => at > after && name === text)?.[0] ?? NaN;
}

export const markersOf = (/** @type {Run} */ run, /** @type {Series} */ series) =>
  series.clock === "era" ? [] : run.markers;

/**
 * @param {Subject} subject
 * @param {number} states
 */
function mappingOf({ dataset, grouping }, states) {
  const bandOf = new Int32Array(dataset.cells).map((_, cell) =>
    dataset.stateOf && !(states & (1 << dataset.stateOf[cell]))
      ? -1
      : (grouping.bandOf?.[cell] ?? cell),
  );
  return { bandOf, count: grouping.bands.length };
}

/**
 * @param {Subject} subject
 * @param {string} view
 * @returns {Answer}
 */
export function answer(
  subject,
  view,
  states = statesOf(subject, view),
  mapping = mappingOf(subject, states),
) {
  const panels = subject.dataset.series.map((series, side) => {
    const [run, rows] = [data.runs[side], rowsOf(series)];
    const bound = (/** @type {number} */ time, /** @type {number} */ open) =>
      Number.isNaN(time) ? open : time;
    const from = bound(timeOf(chosen("from"), run, series), -Infinity);
    const to = bound(timeOf(chosen("to"), run, series, from), Infinity);
    const window = windowOf(rows, from, to);
    return { run, series, rows, from, to, window, figures: measure(rows, mapping, window) };
  });
  return { ...subject, view, states, mapping, panels };
}

/** @param {string} view */
export function chosenSubject(view) {
  const possible = subjectsOf(view);
  return (
    possible.find(({ grouping }) => grouping.by === chosen("by")) ??
    possible.find(({ grouping }) => grouping.asked) ??
    possible[0]
  );
}

export const chosenView = () =>
  [chosen("view"), data.asked.view].find((view) => views.includes(view)) ?? views[0];

export const isZoomed = (/** @type {Answer} */ { panels }) =>
  panels.some(({ window, rows }) => window.end - window.first < rows.times.length);

export const isEmpty = (/** @type {Panel} */ { window }) => window.first === window.end;

/**
 * A band's peak, its area in the view of cumulative waste, or what it counted within the zoom.
 * @param {Answer} answer
 * @param {import("./series.js").Figures} figures
 * @param {number} band
 */
export function sizeOf({ dataset, view }, { bands }, band, isGauge = false) {
  if (dataset.counts) return bands.last[band] - (isGauge ? 0 : bands.before[band]);
  return view === "waste" ? bands.area[band] : bands.peak[band];
}

/** The word for that figure. */
export const sizeWord = (/** @type {Answer} */ { dataset, view }) =>
  dataset.counts || view === "waste" ? "total" : "peak";

/** @type {Record<string, string[]>} The bands that make up the size of a source that does not add up. */
const SIZE_BANDS = { memory: ["heap size"], sparks: ["created", "dud", "overflowed"] };

/**
 * The one figure that sums a run up.
 * @param {Answer} answer
 * @param {Panel} panel
 */
export function totalOf(answer, { figures }) {
  const { dataset, grouping, view } = answer;
  if (dataset.source === "heap") return view === "waste" ? figures.area : figures.peak;
  const counts = (/** @type {string} */ name) => SIZE_BANDS[dataset.source]?.includes(name) ?? true;
  return add(
    grouping.bands.map(({ name }, band) => (counts(name) ? sizeOf(answer, figures, band) : 0)),
  );
}

export const unitOf = (/** @type {Answer} */ { view, dataset }) =>
  view === "waste" ? dataset.series[0].areaUnit : dataset.unit;

/**
 * A trace's states name nobody, so the table below them lists its owners.
 * @param {Answer} shown
 */
export function tabulated(shown) {
  const owners =
    shown.grouping.fixed && subjectsOf(shown.view).find(({ grouping }) => grouping.by === "owner");
  return owners ? answer(owners, shown.view, shown.states & owners.dataset.states) : shown;
}
