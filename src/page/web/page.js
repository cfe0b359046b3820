// The page of a run, or of two. It is drawn again whenever the address or the window changes.
import { chosen, follow } from "./address.js";
import { answer, chosenSubject, chosenView, isZoomed, tabulated } from "./answer.js";
import { drawCharts } from "./chart.js";
import { drawControls, unknownBounds, watchControls } from "./controls.js";
import { interactive } from "./cursor.js";
import { data, isDiff } from "./data.js";
import { byId, keepingFocus, replace } from "./dom.js";
import { drawFlame } from "./flame.js";
import { layersOf } from "./layers.js";
import { keepFresh } from "./live.js";
import { drawLegend } from "./legend.js";
import { prefersDark } from "./paints.js";
import { save } from "./save.js";
import { drawTable } from "./table.js";
import { rowOf } from "./tree.js";
import { headline, remarks, subtitle } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./layers.js").Layers} Layers */

const HELP =
  "Drag across a chart to zoom, and double-click to zoom out. With a chart in focus, the arrow keys read it out, + and − zoom, Shift and an arrow pans, and Esc zooms out.";
const FLAME_HELP =
  "Click the small chart to choose a moment, and a frame to enter it. Among frames, the arrow keys move, Enter goes in and Esc goes out.";
const TOUCH_HELP = "Tap a chart to read it out, and drag across it to zoom.";

let width = 0;

/**
 * @param {Answer} shown
 * @param {Layers} layers
 */
function drawStage(shown, layers) {
  const isFlame = shown.view === "flame";
  const hasLegend = data.asked.legend && !isFlame;
  const legendWidth = hasLegend && width >= 860 ? (isDiff ? 370 : 350) : 0;
  const room = width - (legendWidth && legendWidth + 20);
  const columns = isDiff && room >= 700 ? 2 : 1;
  const height = isFlame
    ? 150
    : data.asked.height
      ? Math.max(data.asked.height - 100, 200)
      : Math.min(Math.max(Math.round(room * 0.58), 280), 450);
  const charts = drawCharts(shown, layers, Math.floor(room / columns), height, isFlame);
  replace(
    byId("charts"),
    charts.map((chart, side) =>
      interactive(shown, layers, chart, `chart ${side}`, isFlame ? rowOf(shown, chart.panel) : -1),
    ),
  );
  byId("stage").style.gridTemplateColumns = legendWidth ? `${room}px minmax(0, 1fr)` : "";
  byId("legend").style.maxHeight = legendWidth
    ? `${Math.max((height * charts.length) / columns, 560)}px`
    : "";
  byId("legend").hidden = !hasLegend;
  replace(byId("legend"), hasLegend && drawLegend(shown, layers));
  const unknown = unknownBounds(shown).map(
    (name) => `“${chosen(name)}” is neither a time nor a marker here. `,
  );
  byId("remarks").textContent = unknown.join("") + remarks(shown, layers, charts);
  byId("help").textContent = matchMedia("(pointer: coarse)").matches
    ? TOUCH_HELP
    : isFlame
      ? FLAME_HELP
      : HELP;
  byId("tree").hidden = !isFlame;
  const flame = isFlame ? drawFlame(shown, width) : undefined;
  replace(byId("flame"), flame?.node);
  byId("matched").textContent = flame?.matched ?? "";
  byId("frame").textContent = flame?.remark ?? "";
}

function draw() {
  width = byId("panel").clientWidth;
  const view = chosenView();
  const shown = answer(chosenSubject(view), view);
  const layers = layersOf(shown);
  byId("readout").hidden = true;
  document.body.classList.toggle("zoomed", isZoomed(shown));
  drawControls(shown);
  byId("headline").textContent = headline(shown);
  byId("subtitle").textContent = subtitle(shown);
  drawStage(shown, layers);
  const listed = tabulated(shown);
  drawTable(listed, listed === shown ? layers.list : []);
  for (const format of ["svg", "png"])
    byId(`save-${format}`).onclick = () => save(shown, layers, format);
}

if (data.asked.width)
  document.body.style.setProperty("--width", `${Math.max(data.asked.width, 320)}px`);
byId("explore").hidden = false;
watchControls();
follow(draw);
// Text that was measured before its font had loaded may not fit.
if (document.fonts.status !== "loaded") document.fonts.ready.then(() => keepingFocus(draw));
new ResizeObserver(
  () => width !== byId("panel").clientWidth && requestAnimationFrame(() => keepingFocus(draw)),
).observe(byId("panel"));
prefersDark.addEventListener("change", () => keepingFocus(draw));
if (data.reload > 0) keepFresh(data.reload);
