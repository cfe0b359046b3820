// The headline and the subtitle of a zoom. The library writes those of the whole run.
import { answer, isEmpty, isZoomed, sizeOf, totalOf, unitOf } from "./answer.js";
import { data, isDiff, ALL_STATES, DRAG, INHERENT, VOID } from "./data.js";
import { add } from "./series.js";
import { change, grouped, percent, plural, quantity } from "./units.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./answer.js").Panel} Panel */

const capital = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1);

export const labelOf = (/** @type {import("./data.js").Band} */ band) => band.label ?? band.name;

export const valueTitle = (/** @type {Answer} */ { dataset, view, states }) =>
  dataset.valueTitle ??
  data.states.nouns[states].replace(/^/, { waste: "cumulative ", share: "share of " }[view] ?? "");

/**
 * What a share is a part of.
 * @param {Answer} answer
 */
export function wholeOf({ dataset, states, panels }) {
  if (dataset.source !== "heap") return "of all";
  if (states !== ALL_STATES) return `of ${data.states.nouns[states]}`;
  return panels[0].figures.area > 0 ? "heap-time" : "of heap";
}

/**
 * @param {Panel} panel
 * @param {number} row
 */
export function momentOf({ series, rows }, row) {
  const time = rows.times[row];
  return series.clock === "era" ? `in era ${time}` : `at ${quantity(time, series.timeUnit)}`;
}

/** @param {Panel} panel  By state. */
function wasteClaim({ run, figures }) {
  const { observed, sentences } = /** @type {NonNullable<typeof run.biography>} */ (run.biography);
  const { share } = figures.bands;
  const waste = Math.min(share[VOID] + share[DRAG], 1);
  const isPartial = observed && share[INHERENT] > sentences.much;
  return sentences[!isPartial ? "plain" : waste < 0.0005 ? "slight" : "partial"]
    .replace("{share}", percent(waste))
    .replace("{whole}", figures.area > 0 ? "heap-time" : "the heap")
    .replace("{unobserved}", percent(share[INHERENT]));
}

/** @param {ArrayLike<number>} values */
function largest(values) {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/**
 * The largest band or, where that says much more, the largest roll-up.
 * @param {Answer} answer
 * @param {string} whole
 */
function leader({ grouping, panels }, whole) {
  const { share, peak } = panels[0].figures.bands;
  const top = largest(share);
  const sums = grouping.rollups.map(() => 0);
  const members = [...sums];
  grouping.bands.forEach(({ rollup }, band) => {
    if (rollup === undefined || peak[band] === 0) return;
    sums[rollup] += share[band];
    members[rollup]++;
  });
  const best = largest(sums);
  if (members[best] > 2 && sums[best] >= Math.max(1.25 * share[top], share[top] + 0.1))
    return `${percent(Math.min(sums[best], 1))} of ${whole} is from “${grouping.rollups[best]}”, in ${plural(members[best], "band")}`;
  const label = labelOf(grouping.bands[top]);
  const what = grouping.eras
    ? `was allocated in era${label.includes("–") ? "s" : ""} ${label}`
    : grouping.bands[top].isRest
      ? `has no known ${grouping.noun}`
      : `is “${label}”`;
  return `${percent(share[top])} of ${whole} ${what}`;
}

/** @param {Answer} shown */
function heapClaim(shown) {
  const { view, states, grouping, panels } = shown;
  const { biography } = panels[0].run;
  const isTimed = panels[0].figures.area > 0;
  if (biography && !biography.trusted) return biography.sentences.plain;
  if (grouping.fixed)
    return wasteClaim(view === "waste" ? answer(shown, "stack").panels[0] : panels[0]);
  if (panels[0].figures.peak === 0) return "";
  const part = `the ${data.states.nouns[states]}${isTimed ? " over time" : ""}`;
  const whole =
    view === "waste" ? "it" : states !== ALL_STATES ? part : isTimed ? "heap-time" : "the heap";
  return leader(shown, whole) + (biography?.caveat ?? "");
}

/** @param {Answer} answer */
function counterHeadline(answer) {
  const { dataset, grouping, panels } = answer;
  const sizes = grouping.bands.map((_, band) => sizeOf(answer, panels[0].figures, band));
  const sizeNamed = (/** @type {string} */ wanted) =>
    sizes[grouping.bands.findIndex(({ name }) => name === wanted)];
  const total = totalOf(answer, panels[0]);
  if (dataset.source === "memory")
    return [
      `Peak heap size ${quantity(total, dataset.unit)}`,
      sizeNamed("live") > 0 && `live data peaks at ${quantity(sizeNamed("live"), dataset.unit)}`,
    ];
  if (dataset.source === "sparks")
    return [
      plural(total, "spark"),
      total > 0 && `${percent(sizeNamed("converted") / total)} converted to work`,
    ];
  const top = largest(sizes);
  return [
    `${quantity(total, dataset.unit)} allocated by the code with ticky counters`,
    total > 0 && `${percent(sizes[top] / total)} of it by “${labelOf(grouping.bands[top])}”`,
  ];
}

const sizeName = (/** @type {Answer} */ { dataset, view, states }) =>
  dataset.sizeName ??
  (view === "waste"
    ? `Cumulative ${data.states.nouns[states]}`
    : states === ALL_STATES
      ? "Peak"
      : `Peak ${data.states.nouns[states]}`);

/** @param {Answer} answer */
function diffHeadline(answer) {
  const { grouping, dataset, panels } = answer;
  const [before, after] = panels.map((panel) => totalOf(answer, panel));
  const unit = unitOf(answer);
  const parts = [
    `${sizeName(answer)} ${quantity(before, unit)} → ${quantity(after, unit)} (${change(before, after)})`,
  ];
  if (
    grouping.fixed &&
    dataset.stateOf &&
    dataset.comparable &&
    answer.states === ALL_STATES &&
    data.runs.every(({ biography }) => biography?.trusted)
  ) {
    const [was, is] = panels.map(({ figures: { bands } }) =>
      percent(Math.min(add(bands.share.subarray(VOID, DRAG + 1)), 1)),
    );
    parts.push(
      `${data.states.words[DRAG]} and ${data.states.words[VOID]} ${was} → ${is} of heap-time`,
    );
  }
  return (
    parts.join(" · ") + (dataset.source === "heap" ? (data.runs[0].biography?.caveat ?? "") : "")
  );
}

/** @param {Answer} answer */
export function headline(answer) {
  const { dataset, grouping, view, states, panels } = answer;
  if (panels.some(isEmpty))
    return isDiff
      ? "One of the runs has no census in this window"
      : "There is no census in this window";
  if (grouping.headline && !isZoomed(answer) && view !== "waste" && states === grouping.states)
    return grouping.headline;
  if (isDiff) return diffHeadline(answer);
  if (dataset.source !== "heap") return counterHeadline(answer).filter(Boolean).join(" · ");
  const size = quantity(totalOf(answer, panels[0]), unitOf(answer));
  const lead =
    view === "waste"
      ? `${size} of ${data.states.nouns[states]}`
      : `${sizeName(answer)} ${size} ${momentOf(panels[0], panels[0].figures.peakRow)}`;
  return [lead, heapClaim(answer)].filter(Boolean).join(" · ");
}

/** @param {Panel} panel */
function extent(panel, noun = "census") {
  const { series, rows, window } = panel;
  const count = window.end - window.first;
  if (count === series.censuses) return plural(count, noun);
  const times = [window.first, window.end - 1].map(
    (row) => count > 0 && quantity(rows.times[row], series.timeUnit),
  );
  return `${grouped(count)} of ${plural(series.censuses, noun)}${count > 0 ? `, from ${times.join(" to ")}` : ""}`;
}

/** @param {Answer} answer */
export function subtitle({ dataset, grouping, states, panels }) {
  const subject = grouping.subject ?? `${capital(data.states.nouns[states])} by ${grouping.noun}`;
  const extents = panels.map((panel) =>
    extent(panel, dataset.source === "heap" ? "census" : "reading"),
  );
  return `${subject} · ${extents.join(" → ")}`;
}

/**
 * What a reader must know of how the charts are drawn.
 * @param {Answer} answer
 * @param {import("./layers.js").Layers} layers
 * @param {import("./chart.js").Chart[]} charts
 */
export function remarks(answer, { list }, charts) {
  const filtered = answer.grouping.bands.filter((band) => band.filtered).length;
  const hidden = list.filter(({ isHidden }) => isHidden).length;
  const cut = charts.find(
    ({ frame, points }) =>
      answer.view !== "share" && (points?.highest ?? 0) > frame.high - frame.low,
  )?.frame;
  return [
    charts.some(({ points }) => points?.isThinned) &&
      "Thinned: there are more censuses than pixels, so only each stretch's lowest and highest are drawn, and every band's peak. The figures use all of them.",
    filtered + hidden > 0 &&
      `The chart leaves out ${plural(filtered + hidden, "band")}, but the figures cover all.`,
    cut && `Cut off at ${quantity(cut.high - cut.low, unitOf(answer))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
