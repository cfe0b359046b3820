// The legend: each layer with its figures within the zoom.
import { toggle } from "./address.js";
import { sizeOf, sizeWord, totalOf, unitOf } from "./answer.js";
import { highlight } from "./chart.js";
import { isDiff } from "./data.js";
import { button, byId, html } from "./dom.js";
import { swatch } from "./paints.js";
import { change, grouped, percent, quantity } from "./units.js";
import { wholeOf } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./layers.js").Layers} Layers */

export const sizeText = (/** @type {Answer} */ answer, /** @type {number} */ size) =>
  answer.dataset.source === "sparks" ? grouped(size) : quantity(size, unitOf(answer));

/**
 * The legend as text: its headings, and the cells of each layer.
 * @param {Answer} answer
 * @param {Layers} layers
 */
export function legendOf(answer, { list, figures }) {
  const { dataset, grouping, panels } = answer;
  const sizeName = sizeWord(answer);
  const hasShares = dataset.addsUp || dataset.counts;
  const total = totalOf(answer, panels[0]);
  const rows = list.map((layer, number) => {
    const sizes = figures.map((each) => sizeOf(answer, each, number, layer.isGauge));
    const texts = sizes.map((size) => sizeText(answer, size));
    if (layer.pair) return [];
    if (isDiff) return dataset.comparable ? [...texts, change(sizes[0], sizes[1])] : texts;
    const { area, mean, last } = figures[0].bands;
    if (!hasShares) return [sizeText(answer, last[number]), ...texts];
    const all = panels[0].figures;
    const share = dataset.counts
      ? sizes[0] / total
      : all.area > 0
        ? area[number] / all.area
        : mean[number] / all.bands.mean.reduce((a, b) => a + b, 0);
    return [layer.isGauge ? "" : percent(Math.min(share || 0, 1)), ...texts];
  });
  const headings = isDiff
    ? [sizeName, "before", "after", ...(dataset.comparable ? ["change"] : [])]
    : [
        grouping.noun,
        hasShares ? wholeOf(answer).replace(/^of .{9,}/, "of these") : "last",
        sizeName,
      ];
  return { headings, rows };
}

/**
 * A name that may break after each frame or part, and a path that loses its folders first.
 * @param {string} name
 * @param {string} note
 */
export function nameAndNote(name, note) {
  const cut = note.lastIndexOf("/") + 1;
  return html(
    "span",
    { class: "name" },
    html(
      "span",
      {},
      name.split(/(?<=[/.:])/).flatMap((part, i) => [i > 0 && html("wbr"), part]),
    ),
    note &&
      html(
        "small",
        { title: note },
        cut > 0 && html("span", { class: "folders" }, note.slice(0, cut - 1)),
        html("span", {}, note.slice(Math.max(cut - 1, 0))),
      ),
  );
}

/**
 * @param {Answer} answer
 * @param {Layers} layers
 */
export function drawLegend(answer, layers) {
  const { headings, rows } = legendOf(answer, layers);
  const entries = layers.list.map(
    ({ name, label, note, paint, isHidden, isGauge, pair }, layer) => {
      const cells = [
        swatch(paint, isGauge || answer.view === "lines"),
        nameAndNote(label, note),
        ...rows[layer].map((text) => html("span", {}, text)),
      ];
      const attributes = { class: "entry", title: name === label ? undefined : name };
      const entry = pair
        ? html("div", attributes, cells)
        : button(
            `layer ${name}`,
            () => toggle("hide", name),
            { ...attributes, "aria-pressed": !isHidden },
            cells,
          );
      entry.onpointerenter = (event) =>
        event.pointerType === "mouse" && highlight(byId("charts"), layer);
      entry.onpointerleave = () => highlight(byId("charts"), -1);
      return entry;
    },
  );
  byId("legend").style.setProperty("--figures", String(headings.length - 1));
  return [
    html(
      "div",
      { class: "entry heading" },
      headings.map((text) => html("span", {}, text)),
    ),
    ...entries,
  ];
}
