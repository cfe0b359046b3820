// Saves the view as one picture, with its words and its legend, whatever the size of the window.
import { drawCharts, label } from "./chart.js";
import { data } from "./data.js";
import { byId, fitted, html, picture, svg, textWidth } from "./dom.js";
import { drawFlame } from "./flame.js";
import { legendOf } from "./legend.js";
import { color, swatch } from "./paints.js";
import { headline, remarks, subtitle } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./layers.js").Layers} Layers */

const [MARGIN, LEGEND, FIGURE, CHART_HEIGHT, PNG_SCALE] = [24, 290, 68, 460, 2];

/**
 * @param {string} text
 * @param {number} size
 * @param {number} room
 */
function wrap(text, size, room) {
  const lines = [""];
  for (const word of text.split(" "))
    if (lines[lines.length - 1] && textWidth(`${lines[lines.length - 1]} ${word}`, size) > room)
      lines.push(word);
    else lines.push(`${lines.pop()} ${word}`.trim());
  return lines.filter(Boolean).map((line) => fitted(line, size, room));
}

/**
 * @param {Answer} answer
 * @param {Layers} layers
 */
function drawLegend(answer, layers) {
  const { headings, rows } = legendOf(answer, layers);
  const width = LEGEND + FIGURE * (headings.length - 1);
  const figures = (/** @type {string[]} */ cells, /** @type {number} */ y, fill = color("text")) =>
    cells.map((text, i) =>
      label(text, LEGEND + FIGURE * (i + 1), y, { fill, "text-anchor": "end" }),
    );
  const node = svg(
    "g",
    { "font-size": 12 },
    label(headings[0], 0, 12),
    figures(headings.slice(1), 12, color("quiet")),
    svg("path", { d: `M0 19.5h${width}`, stroke: color("grid") }),
  );
  let height = 26;
  layers.list.forEach(({ label: name, note, paint, isHidden, isGauge }, i) => {
    if (isHidden) return;
    node.append(
      swatch(paint, isGauge || answer.view === "lines", { y: height + 2 }),
      ...figures(rows[i], height + 12),
    );
    node.append(label(fitted(name, 12, LEGEND - 22), 20, height + 12, { fill: color("text") }));
    if (note)
      node.append(
        label(fitted(note.slice(note.lastIndexOf("/") + 1), 11, width - 20), 20, height + 26, {
          "font-size": 11,
        }),
      );
    height += note ? 35 : 22;
  });
  return { node, width, height };
}

/**
 * @param {Answer} answer
 * @param {Layers} layers
 */
function drawPicture(answer, layers) {
  const width = Math.max(data.asked.width || (data.runs.length > 1 ? 1400 : 1100), 800);
  const room = width - 2 * MARGIN;
  const root = svg(
    "g",
    {},
    svg("style", {}, byId("fonts").textContent ?? ""),
    svg("rect", { width: "100%", height: "100%", fill: color("background") }),
  );
  let y = MARGIN - 6;
  const say = (
    /** @type {string} */ text,
    /** @type {number} */ size,
    fill = color("quiet"),
    weight = 400,
  ) => {
    for (const line of wrap(text, weight > 400 ? size * 1.06 : size, room))
      root.append(
        label(line, MARGIN, (y += size * 1.45), { "font-size": size, "font-weight": weight, fill }),
      );
  };
  const put = (/** @type {SVGElement} */ node, /** @type {number} */ x) =>
    root.append(svg("g", { transform: `translate(${x} ${Math.round(y) + 14})` }, node));
  say(document.title, 18, color("text"), 600);
  say(subtitle(answer), 12);
  say(headline(answer), 14.5, color("text"));
  for (const alarm of document.querySelectorAll(".alarm"))
    say(alarm.textContent ?? "", 12, color("alarm"));
  if (answer.view === "flame") {
    const flame = drawFlame(answer, room);
    put(flame.node, MARGIN);
    y += flame.height + 18;
    say(`${flame.remark} ${flame.matched}`, 12);
  } else {
    const legend = data.asked.legend
      ? drawLegend(answer, layers)
      : { node: svg("g"), width: 0, height: 0 };
    const each = Math.floor((room - legend.width - MARGIN) / data.runs.length);
    const charts = drawCharts(answer, layers, each, CHART_HEIGHT);
    charts.forEach(({ node }, side) => put(node, MARGIN + side * each));
    put(legend.node, width - MARGIN - legend.width);
    y += Math.max(CHART_HEIGHT, legend.height) + 14;
    say(remarks(answer, layers, charts), 12);
  }
  for (const node of root.querySelectorAll("[tabindex]")) node.removeAttribute("tabindex");
  const text = new XMLSerializer().serializeToString(
    picture(width, Math.ceil(y + MARGIN), {}, root),
  );
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * @param {Blob} drawing
 * @returns {Promise<Blob | null>}
 */
async function toPng(drawing) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * PNG_SCALE,
    height: image.height * PNG_SCALE,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * @param {Answer} answer
 * @param {Layers} layers
 * @param {string} format  "svg" or "png".
 */
export async function save(answer, layers, format) {
  const drawing = drawPicture(answer, layers);
  const file = format === "png" ? await toPng(drawing) : drawing;
  if (!file) return alert("This view is too large for a PNG. Save it as SVG instead.");
  const stem = data.runs.map((run) => run.file.replace(/\.(gz|zst)$/, "")).join("-");
  html("a", {
    href: URL.createObjectURL(file),
    download: `${stem}-${answer.view}.${format}`,
  }).click();
}
