// Colours and hatchings. A drawing names its colours itself, so that it can be saved as it is.
import { svg } from "./dom.js";

/** @typedef {import("./data.js").Paints} Paints */

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const paintOf = (/** @type {Paints} */ paints) =>
  paints[prefersDark.matches ? paints.length - 1 : 0];

/** @type {Map<string, string>} */
const colors = new Map();

/** @param {"background" | "text" | "quiet" | "grid" | "axis" | "alarm"} name */
export function color(name) {
  const key = `${name} ${prefersDark.matches}`;
  if (!colors.has(key))
    colors.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  return colors.get(key);
}

const STROKES = ["M-1 7 7-1M-1 1 1-1M5 7 7 5", "M-1-1 7 7M5-1 7 1M-1 5 1 7", "M0 .5H6", "M.5 0V6"];

let patterns = 0;

/**
 * A shape, after the pattern that it needs, if any.
 * @param {Paints} paints
 * @param {string} tag
 * @param {import("./dom.js").Attributes} attributes
 */
export function filled(paints, tag, attributes) {
  const { color, ink, hatch = 0, outlined } = paintOf(paints);
  const outline = outlined ? { stroke: ink, "stroke-width": 0.6 } : {};
  if (!hatch) return [svg(tag, { ...attributes, ...outline, fill: color })];
  const id = `hatch${patterns++}`;
  const strokes = STROKES.filter((_, bit) => hatch & (1 << bit)).join("");
  return [
    svg(
      "pattern",
      { id, width: 6, height: 6, patternUnits: "userSpaceOnUse" },
      svg("rect", { width: 6, height: 6, fill: color }),
      svg("path", { d: strokes, stroke: ink, "stroke-width": 0.8 }),
    ),
    svg(tag, { ...attributes, ...outline, fill: `url(#${id})` }),
  ];
}

/** @param {string} hex */
export function lightness(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

/**
 * @param {Paints} paints
 * @param {import("./dom.js").Attributes} attributes
 */
export function stroked(paints, attributes) {
  const { color: own, ink, outlined, dash } = paintOf(paints);
  const stroke = outlined && lightness(own) > 0.55 ? ink : own;
  return svg("path", {
    ...attributes,
    fill: "none",
    stroke,
    "stroke-dasharray": dash?.join(" "),
    "stroke-linejoin": "round",
  });
}

/**
 * @param {Paints | undefined} paints  Without any, it only keeps its place.
 * @param {import("./dom.js").Attributes} place
 */
export function swatch(paints, isLine = false, place = {}) {
  const mark =
    paints &&
    (isLine
      ? stroked(paints, { d: "M0 6H12", "stroke-width": 2.5 })
      : filled(paints, "rect", { width: 12, height: 12 }));
  return svg(
    "svg",
    { class: "swatch", width: 12, height: 12, "aria-hidden": true, ...place },
    mark,
  );
}
