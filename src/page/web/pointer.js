// @ts-check
// The read-out under the pointer, and dragging to zoom.

/**
 * @param {number} x
 * @param {number} layer  The band under the pointer.
 * @returns {number} The census's x.
 */
function fillReadout(x, layer) {
  const { layers, valueUnits, timeUnits, mode, bar } = state.view.chart;
  const distance = (/** @type {number} */ time) => Math.abs(toX(time) - x);
  const row = points()
    .rows.filter((r) => r[1] > 0)
    .reduce((a, b) => (distance(b[0]) < distance(a[0]) ? b : a));
  const units = mode === "share" ? profile.views[0].chart.valueUnits : valueUnits;
  const shown = layers.map((_, i) => i).filter((i) => !state.hidden.has(i) && row[i + 2] > 0);
  const total = shown.reduce(
    (sum, i) => sum + (layers[i].line && mode !== "lines" ? 0 : row[i + 2]),
    0,
  );
  const readout = byId("readout");
  const line = (name = "", value = "", className = "", color = "") => {
    const node = addHtml(readout, "div", "", className);
    if (color) addHtml(node, "i", "", "swatch").style.background = color;
    addHtml(node, "span", name);
    addHtml(node, "span", value);
  };
  readout.replaceChildren();
  const { counter } = state.view;
  const moment = [
    state.view.timed ? quantity(row[0], timeUnits, 4) : "",
    counter ? "" : `era ${row[1]}`,
  ];
  line(moment.filter(Boolean).join(" · "), counter ? "" : quantity(total, units), "total");
  for (const [time, text] of state.view.timed
    ? profile.markers.filter((m) => distance(m[0]) < 4).slice(0, 3)
    : [])
    line(`marker ${text}`, quantity(time, timeUnits, 4), "quiet");
  for (const i of shown.filter((i, rank) => rank < 16 || i === layer)) {
    const value =
      mode === "share"
        ? `${((100 * row[i + 2]) / total).toFixed(1)}%`
        : quantity(row[i + 2], units);
    line(layers[i].label, value, i === layer ? "current" : "", layers[i].color);
  }
  return bar ? x : toX(row[0]);
}

/**
 * @param {number} x
 * @param {number} width
 */
function showCursor(x, width) {
  for (const [name, value] of Object.entries({ x, width, opacity: width > 1 ? 0.15 : 0.6 }))
    byId("cursor").setAttribute(name, String(value));
}

/** @param {SVGElement} plot */
function watchPlot(plot) {
  const readout = byId("readout");
  const locate = (/** @type {PointerEvent} */ event) => {
    const box = byId("chart").getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * state.view.chart.width;
    return { x: Math.min(Math.max(x, state.frame.x), state.frame.x + state.frame.width), box };
  };
  plot.onpointerdown = (event) => {
    if (state.view.chart.bar || event.button !== 0) return;
    state.dragFrom = locate(event).x;
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => {
    const { x, box } = locate(event);
    readout.hidden = state.dragFrom !== null;
    if (state.dragFrom !== null)
      return showCursor(Math.min(x, state.dragFrom), Math.abs(x - state.dragFrom));
    showCursor(
      fillReadout(
        x,
        Number(/** @type {Element} */ (event.target).getAttribute("data-band") ?? -1),
      ) - 0.5,
      1,
    );
    const left = event.clientX - box.left;
    const flipped = left + 16 + readout.offsetWidth > box.width;
    readout.style.left = `${Math.max(flipped ? left - 16 - readout.offsetWidth : left + 16, 0)}px`;
    readout.style.top = `${Math.max(Math.min(event.clientY - box.top + 12, box.height - readout.offsetHeight), 0)}px`;
  };
  plot.onpointerup = (event) => {
    const [from, to] = [state.dragFrom ?? NaN, locate(event).x];
    const ladder = state.view.chart.timeTicks;
    const range = [toTime(Math.min(from, to)), toTime(Math.max(from, to))];
    state.dragFrom = null;
    if (!(Math.abs(to - from) > 5 && range[1] - range[0] > ladder[ladder.length - 1].span / 4))
      return;
    state.zoom = range;
    draw();
  };
  plot.onpointercancel = plot.onpointerleave = () => {
    state.dragFrom = null;
    readout.hidden = true;
    showCursor(0, 0);
  };
  plot.ondblclick = () => show(state.view);
}
