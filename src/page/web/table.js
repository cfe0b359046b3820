// The table of every band within the zoom.
import { choose, chosen, chosenAll, toggle, searched } from "./address.js";
import { sizeOf, sizeWord, totalOf, unitOf } from "./answer.js";
import { highlight } from "./chart.js";
import { data, isDiff, DRAG, STATE_COUNT, VOID } from "./data.js";
import { drawDetail } from "./detail.js";
import { button, byId, html, replace, svg } from "./dom.js";
import { isPresent } from "./layers.js";
import { nameAndNote, sizeText } from "./legend.js";
import { color, paintOf, swatch } from "./paints.js";
import { measure, remap, walk } from "./series.js";
import { chosenOrder, makeSortable, sorted } from "./sorting.js";
import { change, grouped, percent, plural, signed } from "./units.js";
import { labelOf, wholeOf } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {(band: number) => number} value
 * @property {(value: number, band: number) => string} text
 * @property {boolean} [isMinor]  A narrow page leaves it out.
 */

const FIRST_ROWS = 50;
const STRETCHES = 40;

/**
 * How much of each band's own area is void, and how much is drag.
 * @param {Answer} answer
 * @returns {Column[]}
 */
function stateColumns({
  dataset: { stateOf },
  grouping,
  mapping,
  panels: [{ rows, window, figures }],
}) {
  if (!stateOf || grouping.fixed) return [];
  const { share } = measure(
    rows,
    remap(mapping, mapping.count * STATE_COUNT, (band, cell) => band * STATE_COUNT + stateOf[cell]),
    window,
  ).bands;
  return [VOID, DRAG].map((state) => ({
    key: data.states.words[state],
    title: data.states.words[state],
    value: (band) =>
      Math.min(share[band * STATE_COUNT + state] / figures.bands.share[band], 1) || 0,
    text: percent,
    isMinor: state === VOID,
  }));
}

/**
 * The first is the one that the table is sorted by.
 * @param {Answer} answer
 * @returns {Column[]}
 */
function columnsOf(answer) {
  const { dataset, grouping, panels, view } = answer;
  const [before, after] = panels.map(
    ({ figures }) =>
      (/** @type {number} */ band) =>
        sizeOf(answer, figures, band, grouping.bands[band].role === "gauge"),
  );
  const text = (/** @type {number} */ size) => sizeText(answer, size);
  const sizeName = sizeWord(answer);
  if (isDiff) {
    const sides = [
      {
        key: "before",
        title: `${sizeName} before`,
        value: before,
        text,
        isMinor: dataset.comparable,
      },
      { key: "after", title: `${sizeName} after`, value: after, text },
    ];
    if (!dataset.comparable) return sides;
    return [
      {
        key: "change",
        title: "change",
        value: (band) => Math.abs(after(band) - before(band)),
        text: (_, band) => signed(after(band) - before(band), unitOf(answer)),
      },
      {
        key: "ratio",
        title: "relative",
        value: (band) => Math.min(after(band) / before(band), Number.MAX_VALUE) || 0,
        text: (_, band) => change(before(band), after(band)),
        isMinor: true,
      },
      ...sides,
    ];
  }
  const { share, last, growth } = panels[0].figures.bands;
  const total = totalOf(answer, panels[0]);
  const size = { key: sizeName, title: sizeName, value: before, text };
  const part = { key: "share", title: wholeOf(answer), text: percent };
  if (dataset.counts)
    return dataset.addsUp
      ? [size, { ...part, value: (band) => before(band) / total || 0 }]
      : [size];
  /** @type {Column[]} */
  const course = [
    { key: "last", title: "last", value: (band) => last[band], text, isMinor: true },
    {
      key: "growth",
      title: `growth per ${panels[0].series.timeSymbol}`,
      value: (band) => growth[band],
      text: (value) => signed(Math.round(value), dataset.unit),
      isMinor: true,
    },
  ];
  if (!dataset.addsUp) return [size, ...course];
  return [
    { ...part, value: (band) => share[band] },
    size,
    ...(view === "waste" ? [] : course),
    ...stateColumns(answer),
  ];
}

/**
 * For each of the bands, its greatest value in each stretch of the zoom.
 * @param {Answer} answer
 * @param {import("./answer.js").Panel} panel
 * @param {number[]} bands
 */
function courses({ mapping }, { rows, window }, bands) {
  const places = new Int32Array(mapping.count).fill(-1);
  bands.forEach((band, place) => (places[band] = place));
  const highs = new Float64Array(STRETCHES * bands.length);
  const [start, end] = [rows.times[window.first], rows.times[window.end - 1]];
  const stretchOf = (/** @type {number} */ row) =>
    Math.min(
      Math.floor(((rows.times[row] - start) / (end - start)) * STRETCHES) || 0,
      STRETCHES - 1,
    );
  walk(
    rows,
    remap(mapping, bands.length, (band) => places[band]),
    window,
    (row, values) => {
      // A value holds until the next census.
      const first = stretchOf(row);
      const last = row + 1 < window.end ? Math.max(stretchOf(row + 1) - 1, first) : STRETCHES - 1;
      for (let at = first * bands.length; at < (last + 1) * bands.length; at += bands.length)
        for (let i = 0; i < values.length; i++)
          if (values[i] > highs[at + i]) highs[at + i] = values[i];
    },
  );
  return bands.map((_, i) =>
    Array.from({ length: STRETCHES }, (_, stretch) => highs[stretch * bands.length + i]),
  );
}

/**
 * @param {number[][]} runs  A band's course in each.
 * @param {string | undefined} fill
 */
function sparklines(runs, fill) {
  const peak = Math.max(...runs.flat()) || 1;
  return runs.map((values) => {
    const edge = values.map((value, x) => `${x} ${(25 - (25 * value) / peak).toFixed(1)}`);
    const attributes = {
      viewBox: `0 0 ${STRETCHES - 1} 25`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    };
    return svg("svg", attributes, svg("path", { d: `M0 25L${edge.join("L")}V25Z`, fill }));
  });
}

/**
 * @param {Answer} answer
 * @param {import("./layers.js").Layer[]} layers  Those of the chart, if it has the same bands.
 */
export function drawTable(answer, layers) {
  const { bands, noun } = answer.grouping;
  const room = byId("panel").clientWidth;
  const columns = columnsOf(answer).filter(({ isMinor }) => !isMinor || room >= 700);
  const order = chosenOrder(["name", ...columns.map(({ key }) => key)], `-${columns[0].key}`);
  const wanted = searched();
  const present = [...bands.keys()].filter((band) => isPresent(answer, band));
  const found = present.filter(
    (band) =>
      !wanted ||
      `${bands[band].name}\n${labelOf(bands[band])}\n${bands[band].location ?? ""}`
        .toLowerCase()
        .includes(wanted),
  );
  const valueOf =
    columns.find(({ key }) => key === order.key)?.value ??
    ((/** @type {number} */ band) => labelOf(bands[band]));
  const most = Number(chosen("rows")) || FIRST_ROWS;
  const opened = chosenAll("open");
  const listed = sorted(found, valueOf, order.isDescending).filter(
    (band, rank) => rank < most || opened.includes(bands[band].name),
  );
  const allCourses =
    room >= 560 ? answer.panels.map((panel) => courses(answer, panel, listed)) : [];

  const headings = [
    makeSortable(html("th", { scope: "col", class: "text" }, noun), "name", true, order),
    ...columns.map(({ key, title }) =>
      makeSortable(html("th", { scope: "col" }, title), key, false, order),
    ),
    ...(allCourses.length > 0 ? [html("th", { scope: "col" }, "over time")] : []),
  ];
  const rows = listed.flatMap((band, i) => {
    const { name, location = "", meaning } = bands[band];
    const layer = layers.findIndex((each) => each.band === band);
    const paint = layers[layer]?.paint;
    const isOpen = opened.includes(name);
    const opener = button(
      `band ${name}`,
      () => {},
      { "aria-expanded": isOpen, title: name },
      swatch(paint),
      nameAndNote(labelOf(bands[band]), meaning ?? location),
    );
    const row = html(
      "tr",
      { class: "band" },
      html("th", { scope: "row" }, opener),
      columns.map(({ value, text }) => html("td", {}, text(value(band), band))),
      allCourses.length > 0 &&
        html(
          "td",
          { class: "course" },
          sparklines(
            allCourses.map((each) => each[i]),
            paint ? paintOf(paint).color : color("axis"),
          ),
        ),
    );
    row.onclick = () => getSelection()?.type !== "Range" && toggle("open", name);
    row.onpointerenter = (event) =>
      event.pointerType === "mouse" && highlight(byId("charts"), layer);
    row.onpointerleave = () => highlight(byId("charts"), -1);
    return isOpen
      ? [
          row,
          html(
            "tr",
            {},
            html(
              "td",
              { colspan: headings.length, class: "opened" },
              drawDetail(answer, band, paint, room),
            ),
          ),
        ]
      : [row];
  });
  replace(byId("bands").children[0], html("tr", {}, headings));
  replace(byId("bands").children[1], rows);
  byId("count").textContent =
    `${wanted ? `${grouped(found.length)} of ` : ""}${plural(present.length, noun === "owner" ? noun : "band")}`;
  byId("more").hidden = found.length <= most;
  byId("more").onclick = () => choose({ rows: String(most * 4) }, false);
}
