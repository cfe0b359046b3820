// A table's order. The address has the column's key, after a minus sign for the largest first.
import { choose, chosen } from "./address.js";
import { button, naturally, replace } from "./dom.js";

/**
 * @param {string[]} keys
 * @param {string} usual
 */
export function chosenOrder(keys, usual) {
  const order = keys.includes(chosen("sort").replace("-", "")) ? chosen("sort") : usual;
  return { key: order.replace("-", ""), isDescending: order.startsWith("-") };
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number | string} valueOf
 * @param {boolean} isDescending
 */
export function sorted(items, valueOf, isDescending) {
  const sign = isDescending ? -1 : 1;
  return items
    .map((item) => ({ item, value: valueOf(item) }))
    .sort(
      ({ value: a }, { value: b }) =>
        sign * (typeof a === "string" ? naturally(a, String(b)) : a - Number(b)),
    )
    .map(({ item }) => item);
}

/**
 * Makes a heading's text into the button that sorts by its column.
 * @param {Element} heading
 * @param {string} key
 * @param {boolean} isText  Text starts in ascending order, and figures in descending.
 * @param {ReturnType<chosenOrder>} order
 */
export function makeSortable(heading, key, isText, order) {
  const descends = key === order.key ? !order.isDescending : !isText;
  const sort = () => choose({ sort: (descends ? "-" : "") + key });
  replace(heading, button(`sort ${key}`, sort, {}, heading.textContent ?? ""));
  if (key === order.key)
    heading.setAttribute("aria-sort", order.isDescending ? "descending" : "ascending");
  else heading.removeAttribute("aria-sort");
  return heading;
}
