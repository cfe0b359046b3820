// @ts-check
// The table of all bands: search, sort and sparklines.

const PAGE_OF_ROWS = 200;
const [NAME, LOCATION, SHARE, PEAK, LAST, GROWTH, SPARKLINE] = /** @type {const} */ ([
  0, 1, 2, 3, 4, 5, 6,
]);

const order = { column: /** @type {number} */ (SHARE), descending: true, rows: PAGE_OF_ROWS };

/**
 * @param {Element} cell
 * @param {string} letters  From "a" for nothing to "z" for the peak.
 */
function drawSparkline(cell, letters, color = "var(--axis)") {
  const edge = [...letters].map((letter, x) => [x, "z".charCodeAt(0) - letter.charCodeAt(0)]);
  const picture = addSvg(cell, "svg", {
    viewBox: `0 0 ${edge.length - 1} 25`,
    preserveAspectRatio: "none",
  });
  addSvg(picture, "polygon", {
    points: [[0, 25], ...edge, [edge.length - 1, 25]].join(" "),
    fill: color,
  });
}

/**
 * @param {Element} row
 * @param {number} column
 * @param {string} title
 */
function addHeading(row, column, title) {
  const cell = addHtml(row, "th", "", column <= LOCATION ? "text" : "");
  if (column === order.column)
    cell.setAttribute("aria-sort", order.descending ? "descending" : "ascending");
  addHtml(cell, "button", title).onclick = () => {
    order.descending = column === order.column ? !order.descending : column > LOCATION;
    order.column = column;
    drawTable();
  };
}

/**
 * @param {Element} body
 * @param {Table} table
 * @param {Band} band
 * @param {boolean} located
 */
function addBand(body, table, band, located) {
  const layer = state.view.chart.layers.findIndex((l) => l.band === band[NAME]);
  const color = state.view.chart.layers[layer]?.color;
  const row = addHtml(body, "tr");
  const name = addHtml(row, "td", "", "text");
  addHtml(name, "i", "", "swatch").style.background = color ?? "";
  name.append(band[NAME]);
  if (located) addHtml(row, "td", band[LOCATION], "text quiet");
  const share = band[SHARE] > 0 && band[SHARE] < 0.0005 ? "<0.1" : (100 * band[SHARE]).toFixed(1);
  const growth = Math.abs(band[GROWTH]) < 0.5 ? 0 : band[GROWTH];
  if (table.shares) addHtml(row, "td", `${share}%`);
  addHtml(row, "td", quantity(band[PEAK], table.units));
  addHtml(row, "td", quantity(band[LAST], table.units));
  addHtml(row, "td", (growth > 0 ? "+" : "") + quantity(growth, table.units));
  drawSparkline(addHtml(row, "td"), band[SPARKLINE], color);
  row.onpointerenter = () => highlight(layer);
  row.onpointerleave = () => highlight(-1);
}

function drawTable() {
  const table = /** @type {Table} */ (state.view.table ?? profile.views[0].table);
  const wanted = /** @type {HTMLInputElement} */ (byId("search")).value.trim().toLowerCase();
  const found = table.rows.filter((band) =>
    `${band[NAME]}\n${band[LOCATION]}`.toLowerCase().includes(wanted),
  );
  const names = new Intl.Collator("en", { numeric: true });
  found.sort((a, b) => {
    const [x, y] = order.descending
      ? [b[order.column], a[order.column]]
      : [a[order.column], b[order.column]];
    return typeof x === "string" ? names.compare(x, String(y)) : x - Number(y);
  });

  const located = table.rows.some((band) => band[LOCATION]);
  const [head, body] = [byId("bands").children[0].children[0], byId("bands").children[1]];
  head.replaceChildren();
  [table.noun, "location", "share", "peak", "last", `growth per ${table.per}`].forEach(
    (title, column) => {
      if ((located || column !== LOCATION) && (table.shares || column !== SHARE))
        addHeading(head, column, title);
    },
  );
  addHtml(head, "th", "over time");
  body.replaceChildren();
  for (const band of found.slice(0, order.rows)) addBand(body, table, band, located);
  const all = `${table.rows.length.toLocaleString("en")} band${table.rows.length === 1 ? "" : "s"}`;
  byId("count").textContent = wanted ? `${found.length.toLocaleString("en")} of ${all}` : all;
  byId("more").hidden = found.length <= order.rows;
}

byId("search").oninput = drawTable;
byId("more").onclick = () => {
  order.rows *= 5;
  drawTable();
};
