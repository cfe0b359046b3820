// An opened row of the table: the band on a scale of its own and, in a trace, its biography and
// what keeps it alive.
import { answer, subjects } from "./answer.js";
import { drawCharts } from "./chart.js";
import { interactive } from "./cursor.js";
import { data, STATE_COUNT } from "./data.js";
import { html } from "./dom.js";
import { layersOf } from "./layers.js";
import { legendOf } from "./legend.js";
import { swatch } from "./paints.js";
import { measure, remap } from "./series.js";
import { percent, quantity } from "./units.js";

/** @typedef {import("./answer.js").Answer} Answer */

const MOST_PATHS = 5;

const byState = subjects.find(
  ({ dataset, grouping }) => dataset.stateOf && grouping.fixed,
)?.grouping;

/**
 * The band's cells by state or, where they have none, as one band.
 * @param {Answer} shown
 * @param {number} band
 * @param {import("./data.js").Paints | undefined} paint
 */
function alone(shown, band, paint) {
  const { dataset, grouping } = shown;
  const { stateOf } = dataset;
  const view = shown.view === "waste" ? "waste" : dataset.source === "heap" ? "stack" : shown.view;
  if (!byState || !stateOf || grouping.fixed) {
    const own = {
      ...grouping,
      fixed: false,
      bands: [{ ...grouping.bands[band], paint, filtered: false }],
    };
    return answer(
      { dataset, grouping: own },
      view,
      shown.states,
      remap(shown.mapping, 1, (each) => (each === band ? 0 : -1)),
    );
  }
  const bands = byState.bands.map((each) => ({ ...each, filtered: false }));
  const mapping = remap(shown.mapping, STATE_COUNT, (each, cell) =>
    each === band ? stateOf[cell] : -1,
  );
  return answer({ dataset, grouping: { ...byState, bands } }, view, shown.states, mapping);
}

/** @param {Answer} own  Of one band. */
function drawPaths({ dataset, mapping, panels }) {
  const { paths, pathOf } = dataset;
  if (!paths || !pathOf) return undefined;
  const { share, peak } = measure(
    panels[0].rows,
    remap(mapping, paths.length, (_, cell) => pathOf[cell]),
    panels[0].window,
  ).bands;
  const ranked = [...paths.keys()]
    .filter((path) => peak[path] > 0)
    .sort((a, b) => share[b] - share[a]);
  const items = ranked
    .filter((path, rank) => rank === 0 || (rank < MOST_PATHS && share[path] >= 0.001))
    .map((path) =>
      html(
        "li",
        {},
        html("span", { class: "figure" }, percent(share[path])),
        html(
          "span",
          {},
          paths[path].join(" ← ") || "not known",
          html("small", {}, `up to ${quantity(peak[path], dataset.unit)}`),
        ),
      ),
    );
  return html(
    "div",
    {},
    html("h3", {}, "What keeps it alive, from the data to the root"),
    html("ul", { class: "paths" }, items),
  );
}

/**
 * @param {Answer} shown
 * @param {number} band
 * @param {import("./data.js").Paints | undefined} paint
 * @param {number} room  The width of the table.
 */
export function drawDetail(shown, band, paint, room) {
  const { name, label, location } = shown.grouping.bands[band];
  const own = alone(shown, band, paint);
  const layers = layersOf(own, [], []);
  const isBeside = room >= 760;
  const columns = own.grouping.fixed ? 2 : data.runs.length;
  const width = Math.floor(isBeside ? (room - 32) / columns - 12 : room - 24);
  const charts = drawCharts(own, layers, width, 190, true).map((chart, side) =>
    interactive(own, layers, chart, `detail ${side} ${name}`),
  );
  const { rows } = legendOf(own, layers);
  const states = layers.list.map((layer, i) =>
    html("li", { title: layer.note }, swatch(layer.paint), `${layer.label} ${rows[i][0]}`),
  );
  return html(
    "div",
    { class: "detail" },
    label && html("p", { class: "whole" }, name, location && html("small", {}, location)),
    charts,
    own.grouping.fixed &&
      html(
        "div",
        { class: "facts" },
        html("h3", {}, "Its biography"),
        html("ul", { class: "states" }, states),
        drawPaths(own),
      ),
  );
}
