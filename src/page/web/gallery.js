// Sorts and searches the gallery's table. The charts below it follow.
import { choose, chosen, follow, searched } from "./address.js";
import { byId, field } from "./dom.js";
import { chosenOrder, makeSortable, sorted } from "./sorting.js";

const table = /** @type {HTMLTableElement} */ (byId("profiles"));
const headings = [...table.rows[0].cells].filter((cell) => cell.dataset.sort);
const keys = headings.map((cell) => cell.dataset.sort ?? "");
const rows = [...table.tBodies[0].rows];

function draw() {
  const order = chosenOrder(keys, "name");
  headings.forEach((heading, column) =>
    makeSortable(heading, keys[column], rows[0]?.cells[column].dataset.key === undefined, order),
  );
  const valueOf = (/** @type {HTMLTableRowElement} */ row) => {
    const { dataset, textContent } = row.cells[keys.indexOf(order.key)];
    if (order.key === "name") return rows.indexOf(row);
    return dataset.key === undefined ? (textContent ?? "") : Number(dataset.key);
  };
  const wanted = searched();
  for (const row of sorted(rows, valueOf, order.isDescending)) {
    const cells = [...row.cells].slice(0, headings.length);
    row.hidden = !cells.some((cell) => cell.textContent?.toLowerCase().includes(wanted));
    table.tBodies[0].append(row);
    const figure = document.getElementById(row.id.replace("row", "chart"));
    if (figure) byId("charts").append(Object.assign(figure, { hidden: row.hidden }));
  }
  const found = rows.filter((row) => !row.hidden).length;
  byId("found").textContent = wanted ? `${found} of ${rows.length} match.` : "";
  if (field("search").value !== chosen("q")) field("search").value = chosen("q");
}

// Following these links would take the order and the search out of the address.
for (const link of document.querySelectorAll(".jump"))
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const target = byId(link.getAttribute("href")?.slice(1) ?? "");
    target.scrollIntoView({ block: "center" });
    target.querySelector("a")?.focus({ preventScroll: true });
  });
field("search").oninput = () => choose({ q: field("search").value }, false);
follow(draw);
