// Reading out and zooming, by pointer, by touch and by key.
import { choose } from "./address.js";
import { isEmpty, timeOf } from "./answer.js";
import { markersIn, toTime, toX, wholeSpan } from "./chart.js";
import { byId, html, replace } from "./dom.js";
import { readout } from "./readout.js";
import { nearestRow } from "./series.js";
import { valueTitle } from "./words.js";

/** @typedef {import("./chart.js").Chart} Chart */

/** Pixels: a shorter drag is a click, and a drag that ends nearer to a marker ends at it. */
const NEAR = 6;

/** The time of the last read-out, which outlives a zoom. */
let cursorTime = NaN;

/**
 * A time as the address has it, with the digits that tell it within `span`. A negative one counts
 * from the end there.
 * @param {Chart} chart
 * @param {number} time
 * @param {number} span
 */
function timeText({ panel }, time, span) {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(span)), 0), 9);
  return String(
    +(time < 0 ? time - panel.rows.times[panel.rows.times.length - 1] : time).toFixed(decimals),
  );
}

/**
 * @param {Chart} chart
 * @param {number} from
 * @param {number} to
 */
function zoomTo(chart, from, to, snaps = false) {
  const { panel, frame } = chart;
  const [start, end] = wholeSpan(panel);
  const reach = snaps ? (NEAR * (frame.end - frame.start)) / frame.width : -1;
  const bound = (/** @type {number} */ time, /** @type {number} */ after) => {
    const [marker] = markersIn(panel, time - reach, time + reach).sort(
      ([a], [b]) => Math.abs(a - time) - Math.abs(b - time),
    );
    if (!marker || marker[0] <= after) return timeText(chart, time, to - from);
    return timeOf(marker[1], panel.run, panel.series, after) === marker[0]
      ? marker[1]
      : String(marker[0]);
  };
  if (!(to - from > 1e-8)) return;
  const first = from > start ? bound(from, -Infinity) : "";
  choose({
    from: first,
    to: to < end ? bound(to, first ? timeOf(first, panel.run, panel.series) : -Infinity) : "",
    at: "",
  });
}

const zoomOut = () => choose({ from: "", to: "" });

/**
 * Keys move the read-out from census to census, zoom about it, and pan.
 * @param {KeyboardEvent} event
 * @param {Chart} chart
 * @param {number} row
 * @param {(row: number) => void} show
 * @returns {boolean} Whether the key means anything.
 */
function obey({ key, shiftKey }, chart, row, show) {
  const { start, end } = chart.frame;
  const { window, rows } = chart.panel;
  const [earliest, latest] = wholeSpan(chart.panel);
  const direction = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1 }[key];
  const stride = Math.ceil((window.end - window.first) / 10);
  const target = { Home: 0, End: Infinity, PageDown: row - stride, PageUp: row + stride }[key];
  const factor = { "+": 0.5, "=": 0.5, "-": 2 }[key];
  if (direction && shiftKey) {
    const shift = Math.min(
      Math.max((direction * (end - start)) / 4, earliest - start),
      latest - end,
    );
    zoomTo(chart, start + shift, end + shift);
  } else if (factor) {
    const middle = isEmpty(chart.panel) ? (start + end) / 2 : rows.times[row];
    zoomTo(chart, middle - (middle - start) * factor, middle + (end - middle) * factor);
  } else if (key === "Escape") zoomOut();
  else if (direction || target !== undefined)
    show(Math.min(Math.max(target ?? row + (direction ?? 0), window.first), window.end - 1));
  else return false;
  return true;
}

/**
 * Wraps a chart in an element that answers the reader.
 * @param {import("./answer.js").Answer} answer
 * @param {import("./layers.js").Layers} layers
 * @param {Chart} chart
 * @param {string} key  Unlike that of any other chart.
 * @param {number} moment  The row that a flame graph shows, or -1.
 */
export function interactive(answer, layers, chart, key, moment = -1) {
  const { frame, panel, points } = chart;
  const { rows, window } = panel;
  const xOf = (/** @type {number} */ row) =>
    points?.isBar ? frame.left + frame.width / 2 : toX(frame, rows.times[row]);
  const extent = `top:${frame.top}px;height:${frame.height}px`;
  const [cursor, mark] = ["cursor", "moment"].map((name) => html("div", { class: name }));
  cursor.style.cssText = `${extent};width:0`;
  mark.style.cssText = moment < 0 ? "display:none" : `${extent};left:${xOf(moment) - 1}px`;
  const rowAtCursor = () =>
    points?.isBar
      ? points.highestRow
      : Number.isNaN(cursorTime)
        ? panel.figures.peakRow
        : nearestRow(rows, window, cursorTime);
  let row = isEmpty(panel) ? window.first : rowAtCursor();
  const node = html(
    "div",
    {
      class: "chart",
      tabindex: 0,
      role: "slider",
      "data-key": key,
      "aria-label": `Census of ${panel.run.file}, in a chart of ${valueTitle(answer)}`,
      "aria-describedby": "help",
      "aria-valuemin": window.first + 1,
      "aria-valuemax": Math.max(window.end, window.first + 1),
      "aria-valuenow": row + 1,
    },
    chart.node,
    mark,
    cursor,
  );
  const box = byId("readout");

  const show = (/** @type {number} */ wanted, layer = -1, y = frame.top) => {
    if (isEmpty(panel)) return;
    row = wanted;
    cursorTime = rows.times[row];
    replace(box, readout(answer, layers, chart, row, layer));
    box.hidden = false;
    node.setAttribute("aria-valuenow", String(row + 1));
    node.setAttribute("aria-valuetext", box.textContent ?? "");
    Object.assign(cursor.style, { left: `${xOf(row) - 0.5}px`, width: "1px", opacity: 0.6 });
    const [own, stage] = [node, byId("stage")].map((each) => each.getBoundingClientRect());
    const x = own.left - stage.left + xOf(row);
    const beside = x + 16 + box.offsetWidth <= stage.width ? x + 16 : x - 16 - box.offsetWidth;
    // Where it fits on neither side, it goes below the plot and hides none of it.
    const top =
      beside < 0
        ? frame.top + frame.height + 24
        : Math.max(Math.min(y + 12, own.height - box.offsetHeight), 0);
    Object.assign(box.style, {
      left: `${Math.max(beside, 0)}px`,
      top: `${own.top - stage.top + top}px`,
    });
  };
  const hide = () => {
    box.hidden = true;
    cursor.style.width = "0";
  };
  const chooseMoment = () =>
    answer.view === "flame" &&
    !isEmpty(panel) &&
    choose({ at: timeText(chart, rows.times[row], 0) });
  const locate = (/** @type {PointerEvent} */ event) => {
    const { left, top } = node.getBoundingClientRect();
    return [
      Math.min(Math.max(event.clientX - left, frame.left), frame.left + frame.width),
      event.clientY - top,
    ];
  };
  const point = (/** @type {PointerEvent} */ event) => {
    const [x, y] = locate(event);
    const layer = /** @type {Element} */ (event.target).getAttribute("data-layer");
    if (!isEmpty(panel))
      show(
        points?.isBar ? row : nearestRow(rows, window, toTime(frame, x)),
        Number(layer ?? -1),
        y,
      );
  };

  let dragFrom = NaN;
  const isDragging = (/** @type {number} */ x) => Math.abs(x - dragFrom) > NEAR && !points?.isBar;
  node.onpointerdown = (event) => {
    if (event.button === 0) [dragFrom] = locate(event);
    point(event);
  };
  node.onpointermove = (event) => {
    const [x] = locate(event);
    if (!isDragging(x)) return point(event);
    node.setPointerCapture(event.pointerId);
    box.hidden = true;
    Object.assign(cursor.style, {
      left: `${Math.min(x, dragFrom)}px`,
      width: `${Math.abs(x - dragFrom)}px`,
      opacity: 0.15,
    });
  };
  node.onpointerup = (event) => {
    const [[x], from] = [locate(event), dragFrom];
    const zooms = isDragging(x);
    dragFrom = NaN;
    if (zooms)
      zoomTo(chart, toTime(frame, Math.min(x, from)), toTime(frame, Math.max(x, from)), true);
    else if (!Number.isNaN(from)) chooseMoment();
  };
  node.onpointerleave = node.onpointercancel = (event) => {
    dragFrom = NaN;
    // A finger leaves as soon as it is lifted, so its read-out stays until the next touch.
    if (event.pointerType !== "touch" || event.type === "pointercancel") hide();
  };
  node.ondblclick = zoomOut;
  node.onblur = hide;
  node.onfocus = () => node.matches(":focus-visible") && show(row);
  node.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") chooseMoment();
    else if (obey(event, chart, row, show)) event.preventDefault();
  };
  return node;
}
