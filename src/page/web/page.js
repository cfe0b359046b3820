// @ts-check
// The data that the library wrote into the page, and the choice of a view.
"use strict";

/**
 * @typedef {{color: string, ink?: string, hatch?: number, outlined?: boolean, dash?: number[]}} Paint
 * @typedef {Paint & {kind: string, points: number[][], size: number, text?: string, bold?: boolean,
 *   upward?: boolean, layer?: number, anchor?: number, peak?: boolean}} Item
 * @typedef {Paint & {label: string, line: boolean, band?: string}} Layer
 * @typedef {{span: number, step: number, size: number, unit: string, decimals: number}} Rung
 * @typedef {{from: number, size: number, unit: string}} Multiple
 * @typedef {{x: number, y: number, width: number, height: number, start: number, end: number,
 *   low: number, high: number, highest: number}} Frame
 * @typedef {{width: number, height: number, mode: string, bar: boolean, description: string,
 *   frame: Frame, items: Item[], layers: Layer[], timeTicks: Rung[], valueTicks: Rung[],
 *   timeUnits: Multiple[], valueUnits: Multiple[]}} Chart
 * @typedef {{thinned: boolean, rows: number[][]}} Points  A row is [time, era, ...values].
 * @typedef {[string, string, number, number, number, number, string]} Band
 * @typedef {{shares: boolean, noun: string, per: string, units: Multiple[], rows: Band[]}} Table
 * @typedef {{name: string, first: boolean, timed: boolean, counter: boolean, chart: Chart,
 *   points?: Points, table?: Table}} View
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{views: View[], markers: [number, string][]}} */
const profile = JSON.parse(byId("profile").textContent ?? "");

const state = {
  view: profile.views[0],
  frame: profile.views[0].chart.frame,
  /** @type {number[] | null} */ zoom: null,
  /** @type {Set<number>} */ hidden: new Set(),
  /** @type {number[][][]} By layer and row: the values of the lower and the upper edge. */ edges:
    [],
  /** @type {number | null} */ dragFrom: null,
};

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addSvg(parent, tag, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return parent.appendChild(node);
}

/**
 * @param {Element} parent
 * @param {string} tag
 */
function addHtml(parent, tag, text = "", className = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { textContent: text, className }),
  );
}

/**
 * @param {number} value
 * @param {Multiple[]} units
 */
function quantity(value, units, digits = 3) {
  if (value === 0) return "0";
  const { size, unit } = units.filter((m) => m.from <= Math.abs(value)).pop() ?? units[0];
  const shown = Math.abs(value / size);
  return (
    (value < 0 ? "−" : "") +
    (shown >= 10 ** digits ? Math.round(shown) : +shown.toPrecision(digits)) +
    unit
  );
}

/** @param {View} view */
function show(view, keepZoom = false) {
  const { start, end } = view.chart.frame;
  const sameAxis = start === state.view.chart.frame.start && end === state.view.chart.frame.end;
  Object.assign(state, { view, zoom: keepZoom && sameAxis ? state.zoom : null, hidden: new Set() });
  for (const tab of byId("tabs").children)
    tab.setAttribute("aria-selected", String(tab.textContent === view.name));
  byId("readout").hidden = true;
  restack();
  draw();
  drawTable();
}

addEventListener("DOMContentLoaded", () => {
  for (const view of profile.views) {
    const tab = addHtml(byId("tabs"), "button", view.name);
    tab.setAttribute("role", "tab");
    tab.onclick = () => show(view, true);
  }
  byId("reset").onclick = () => show(state.view);
  show(profile.views.find((view) => view.first) ?? profile.views[0]);
});
