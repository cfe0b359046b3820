// What there is at one census.
import { markersIn } from "./chart.js";
import { data } from "./data.js";
import { html } from "./dom.js";
import { swatch } from "./paints.js";
import { add, measure } from "./series.js";
import { sizeText } from "./legend.js";
import { percent, plural, quantity } from "./units.js";
import { labelOf } from "./words.js";

const MOST_LINES = 12;

/**
 * The largest bands there, whether they are drawn or not, and the one under the pointer.
 * @param {import("./answer.js").Answer} answer
 * @param {import("./layers.js").Layers} layers
 * @param {import("./chart.js").Chart} chart
 * @param {number} row
 * @param {number} current  A layer, or -1.
 */
export function readout(answer, { list }, { panel, frame }, row, current) {
  const { dataset, grouping, view } = answer;
  const { series, rows, window } = panel;
  const { bands } = measure(rows, answer.mapping, {
    first: view === "waste" ? window.first : row,
    end: row + 1,
  });
  const values = view === "waste" ? bands.area : bands.last;
  const total = add(values);
  const text = (/** @type {number} */ value) =>
    view === "share" ? percent(value / total) : sizeText(answer, value);
  const line = (
    /** @type {string} */ kind,
    /** @type {import("./dom.js").Child} */ mark,
    /** @type {string} */ name,
    value = "",
  ) =>
    html("div", { class: kind }, mark, html("span", {}, name), " ", html("span", {}, value), " ");

  const lost =
    view === "waste"
      ? []
      : data.states.pairs.filter((_, pair) => series.broken[pair]?.includes(row));
  const present = [...values.keys()].filter(
    (band) =>
      values[band] > 0 &&
      grouping.bands[band].role !== "undrawn" &&
      !lost.some(({ states }) => states.includes(band)),
  );
  if (!grouping.fixed) present.sort((a, b) => values[b] - values[a]);
  const isListed = (/** @type {number} */ band, /** @type {number} */ rank) =>
    rank < MOST_LINES || band === list[current]?.band;
  const rest = present.filter((band, rank) => !isListed(band, rank));
  const time = rows.times[row];
  const moment = [
    series.clock !== "era" && quantity(time, series.timeUnit, 2),
    dataset.source === "heap" && `era ${series.firstEra + row}`,
  ];
  const reach = (4 * (frame.end - frame.start)) / frame.width;
  return [
    line(
      "total",
      undefined,
      moment.filter(Boolean).join(" · "),
      dataset.addsUp ? sizeText(answer, total) : "",
    ),
    ...markersIn(panel, time - reach, time + reach)
      .slice(0, 3)
      .map(([at, name]) =>
        line("quiet", undefined, `marker ${name}`, quantity(at, series.timeUnit, 2)),
      ),
    ...lost.map(({ name, states, paint }) =>
      line(
        "",
        swatch(paint),
        `${name} (the split is lost)`,
        text(add(states.map((state) => values[state]))),
      ),
    ),
    ...present.filter(isListed).map((band) => {
      const layer = list.find((each) => each.band === band);
      const name =
        (layer?.label ?? grouping.bands[band].plain ?? labelOf(grouping.bands[band])) +
        (layer?.isHidden ? " (hidden)" : "");
      return line(
        layer && layer === list[current] ? "current" : "",
        swatch(layer?.paint ?? data.palette.other[0]),
        name,
        text(values[band]),
      );
    }),
    rest.length > 0 &&
      line(
        "quiet",
        swatch(undefined),
        plural(rest.length, "more band"),
        text(add(rest.map((band) => values[band]))),
      ),
  ];
}
