// Which bands a chart draws, in what order and with what paint.
import { chosenAll } from "./address.js";
import { sameClock, sizeOf } from "./answer.js";
import { data, isDiff } from "./data.js";
import { naturally } from "./dom.js";
import { measure, remap } from "./series.js";
import { plural } from "./units.js";
import { labelOf } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */

/**
 * @typedef {object} Layer
 * @property {string} name  As the address has it.
 * @property {string} label
 * @property {string} note
 * @property {import("./data.js").Paints} paint
 * @property {number} band  -1 for OTHER, and for a pair of states.
 * @property {boolean} isHidden
 * @property {boolean} isGauge
 * @property {{number: number, parts: number[]}} [pair]  It takes the place of two layers where their
 *   split is lost.
 */

/**
 * @typedef {object} Layers
 * @property {Layer[]} list  Top first.
 * @property {import("./series.js").Mapping} mapping  From cells to layers.
 * @property {import("./series.js").Figures[]} figures  By run, and within that by layer.
 */

/** More than this cannot be told apart. */
const MOST_LAYERS = 1000;

/**
 * The more a band scores, the sooner it is drawn. Of two runs, those that changed most come first.
 * @param {Answer} answer
 * @returns {(band: number) => number}
 */
function scorer(answer) {
  const [a, b] = [0, answer.panels.length - 1].map((side) => answer.panels[side].figures);
  const key = /** @type {"peak" | "growth" | "stddev" | "area" | "name"} */ (data.asked.sort);
  if (key === "name") return () => 0;
  if (key !== "area") return (band) => Math.max(a.bands[key][band], b.bands[key][band]);
  if (!isDiff)
    return (band) => (answer.dataset.counts ? sizeOf(answer, a, band) : a.bands.share[band]);
  const means = sameClock(answer.dataset) ? 1 : 0;
  return (band) =>
    Math.abs(sizeOf(answer, b, band) - sizeOf(answer, a, band)) +
    means * Math.abs(b.bands.mean[band] - a.bands.mean[band]) +
    1e-9 * b.bands.peak[band];
}

export const isPresent = (/** @type {Answer} */ { panels }, /** @type {number} */ band) =>
  panels.some(({ figures }) => figures.bands.peak[band] > 0);

/**
 * The bands with a layer of their own, and those that OTHER sums.
 * @param {Answer} answer
 * @param {string[]} opened
 */
function pick(answer, opened) {
  const { grouping, states, dataset } = answer;
  const { bands } = grouping;
  const wanted = [...bands.keys()].filter(
    (band) => !bands[band].filtered || opened.includes(bands[band].name),
  );
  if (grouping.fixed) {
    const isDrawn = (/** @type {number} */ band) =>
      bands[band].role === "optional" ? isPresent(answer, band) : bands[band].role !== "undrawn";
    return [
      wanted.filter((band) => isDrawn(band) && (!dataset.stateOf || states & (1 << band))),
      [],
    ];
  }
  const scores = Float64Array.from(bands.keys(), scorer(answer));
  const byName = (/** @type {number} */ a, /** @type {number} */ b) =>
    naturally(labelOf(bands[a]), labelOf(bands[b]));
  const ranked = wanted.filter((band) => isPresent(answer, band));
  ranked.sort(data.asked.sort === "name" ? byName : (a, b) => scores[b] - scores[a]);
  const most = Math.min(data.asked.bands || Infinity, MOST_LAYERS);
  const hasLayer = (/** @type {number} */ band, /** @type {number} */ rank) =>
    rank < most || opened.includes(bands[band].name);
  const own = ranked.filter(hasLayer);
  if (grouping.eras && data.asked.sort === "area") own.sort((a, b) => byName(b, a));
  return [
    data.asked.reverse ? own.reverse() : own,
    ranked.filter((band, rank) => !hasLayer(band, rank)),
  ];
}

/**
 * A band has the paint that it has in a picture. Any other takes one that is free, starting from
 * one that its name picks, so that it seldom changes with the zoom.
 * @param {import("./data.js").Band[]} bands
 */
function paintsFor(bands) {
  const PLAIN = 12;
  const { bands: palette } = data.palette;
  const keyOf = (/** @type {import("./data.js").Paints} */ [{ color, hatch }]) =>
    `${color} ${hatch}`;
  const taken = new Set(bands.flatMap(({ paint }) => (paint ? keyOf(paint) : [])));
  return bands.map(({ paint, name }, rank) => {
    if (paint) return paint;
    const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0);
    const preferred = palette.map((each, i) => (i < PLAIN ? palette[(i + hash) % PLAIN] : each));
    const free =
      preferred.find((each) => !taken.has(keyOf(each))) ?? palette[rank % palette.length];
    taken.add(keyOf(free));
    return free;
  });
}

/**
 * Puts a layer above each pair of states whose split is lost somewhere in the zoom.
 * @param {Answer} answer
 * @param {Layer[]} list
 */
function withPairs({ panels }, list) {
  /** @type {Layer[]} */
  const all = [...list];
  data.states.pairs.forEach(({ name, states, paint }, number) => {
    const isBroken = panels.some(({ series, window }) =>
      series.broken[number]?.some((row) => row >= window.first && row < window.end),
    );
    if (
      !isBroken ||
      !states.every((state) => list.some(({ band, isHidden }) => band === state && !isHidden))
    )
      return;
    const layer = {
      name,
      label: name,
      note: "the split is lost",
      paint,
      band: -1,
      isHidden: false,
      isGauge: false,
    };
    all.splice(
      all.findIndex(({ band }) => band === states[0]),
      0,
      { ...layer, pair: { number, parts: states } },
    );
  });
  for (const { pair } of all)
    if (pair) pair.parts = pair.parts.map((state) => all.findIndex(({ band }) => band === state));
  return all;
}

/**
 * @param {Answer} answer
 * @returns {Layers}
 */
export function layersOf(answer, opened = chosenAll("open"), hidden = chosenAll("hide")) {
  const { bands } = answer.grouping;
  const [own, rest] = pick(answer, opened);
  const paints = paintsFor(own.map((band) => bands[band]));
  const labels = own.map((band) => bands[band].plain ?? labelOf(bands[band]));
  /** @type {Layer[]} */
  const plain = own.map((band, i) => {
    const { name, meaning = "", role } = bands[band];
    const isShared = labels.indexOf(labels[i]) !== labels.lastIndexOf(labels[i]);
    return {
      name,
      label: isShared ? name : labels[i],
      note: meaning,
      paint: paints[i],
      band,
      isHidden: hidden.includes(name),
      isGauge: role === "gauge",
    };
  });
  if (rest.length > 0) {
    const note = plural(rest.length, "more band");
    plain.push({
      name: "OTHER",
      label: "OTHER",
      note,
      paint: data.palette.other[0],
      band: -1,
      isHidden: hidden.includes("OTHER"),
      isGauge: false,
    });
  }
  const list = withPairs(answer, plain);
  const layerOf = new Int32Array(bands.length).fill(-1);
  for (const band of rest) layerOf[band] = list.length - 1;
  list.forEach(({ band }, layer) => band >= 0 && (layerOf[band] = layer));
  const mapping = remap(answer.mapping, list.length, (band) => layerOf[band]);
  return {
    list,
    mapping,
    figures: answer.panels.map(({ rows, window }) => measure(rows, mapping, window)),
  };
}
