// Quantities as people read and type them. The library gives each unit's multiples.

/** @typedef {import("./data.js").Unit} Unit */

/** @type {Unit} */
export const PERCENT = { multiples: [{ from: 0, size: 0.01, name: "%" }], keepsZeros: false };

/**
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  const whole = Math.floor(Math.abs(value));
  const size = whole + Math.round((Math.abs(value) - whole) * 10 ** decimals) / 10 ** decimals;
  return (value < 0 && size > 0 ? "−" : "") + size.toFixed(decimals);
}

const trimmed = (/** @type {string} */ text) => text.replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");

/**
 * @param {Unit} unit
 * @param {number} magnitude
 */
function multipleFor({ multiples }, magnitude) {
  return multiples.filter(({ from }) => from <= (magnitude || 1)).pop() ?? multiples[0];
}

/**
 * Three significant digits, and `more`.
 * @param {number} value
 * @param {Unit} unit
 */
export function quantity(value, unit, more = 0) {
  const { size, name } = multipleFor(unit, Math.abs(value));
  const shown = Math.abs(value / size);
  const text = fixed(value / size, more + (shown >= 99.95 ? 0 : shown >= 9.995 ? 1 : 2));
  return (unit.keepsZeros && size > 1 ? text : trimmed(text)) + name;
}

export const signed = (/** @type {number} */ value, /** @type {Unit} */ unit) =>
  (value > 0 ? "+" : "") + quantity(value, unit);

export const grouped = (/** @type {number} */ count) => count.toLocaleString("en");

export const plural = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/**
 * Never 0% or 100% unless it is.
 * @param {number} share
 */
export function percent(share) {
  const points = 100 * share;
  if (points > 0 && points < 0.05) return "<0.1%";
  if (points > 99.95 && points < 100 - 1e-9) return ">99.9%";
  return `${fixed(points, +((points > 0 && points < 9.95) || (points > 99 && points <= 99.95)))}%`;
}

/**
 * @param {number} before
 * @param {number} after
 */
export function change(before, after) {
  if (before === after || before === 0) return before === after ? "0%" : "new";
  if (after >= 10 * before) return `×${Math.round(after / before)}`;
  const size = percent(Math.abs(after - before) / before);
  return (after > before ? "+" : "−") + size.replace("<0.1", "0.0").replace(">", "");
}

/**
 * Round values from `low` to `high`, with their labels.
 * @param {Unit} unit
 * @param {number} low
 * @param {number} high
 * @param {number} intervals  At most so many lie between them.
 * @returns {[number, string][]}
 */
export function ticks(unit, low, high, intervals, areWhole = false) {
  const magnitude = Math.max(Math.abs(low), Math.abs(high));
  const { size, name } = multipleFor(unit, magnitude);
  const least =
    Math.max((high - low) / Math.max(intervals, 1), magnitude * 1e-12, +areWhole) / size;
  const exponent = Math.floor(Math.log10(least) + 1e-9);
  const step =
    ([1, 2, 5].find((lead) => lead >= least / 10 ** exponent - 1e-9) ?? 10) * 10 ** exponent;
  const first = Math.ceil(low / size / step - 1e-9);
  return Array.from({ length: Math.floor(high / size / step + 1e-9) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return [value * size, value ? trimmed(fixed(value, Math.max(-exponent, 0))) + name : "0"];
  });
}

/**
 * Reads "0.5", "200ms" or "-5min". NaN for anything else.
 * @param {string} text
 * @param {Unit} unit
 */
export function parseTime(text, { multiples }) {
  const [, number, symbol] = /^\s*([-−]?[\d.]+(?:e-?\d+)?)\s*(\S*)\s*$/.exec(text) ?? [];
  const wanted = { us: "µs", m: "min" }[symbol] ?? symbol;
  const size = symbol ? (multiples.find(({ name }) => name.trim() === wanted)?.size ?? NaN) : 1;
  const value = Number(number?.replace("−", "-"));
  // Dividing gives the very number that the decimal would.
  return size < 1 ? value / Math.round(1 / size) : value * size;
}
