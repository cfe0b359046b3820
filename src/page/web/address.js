// The reader's choices, which live in the address after the #. One that is absent has its default.
import { keepingFocus } from "./dom.js";

const read = () => new URLSearchParams(location.hash.slice(1));

let choices = read();
let redraw = () => {};

export const chosen = (/** @type {string} */ name) => choices.get(name) ?? "";
export const chosenAll = (/** @type {string} */ name) => choices.getAll(name);

/** What the reader searches for, in small letters. */
export const searched = () => chosen("q").trim().toLowerCase();

/**
 * @param {Record<string, string | string[]>} changes  An empty value restores the default.
 * @param {boolean} isStep  Otherwise Back skips it, as it should a letter of a search.
 */
export function choose(changes, isStep = true) {
  const before = String(choices);
  for (const [name, value] of Object.entries(changes)) {
    choices.delete(name);
    for (const each of [value].flat()) if (each) choices.append(name, each);
  }
  choices.sort();
  keepingFocus(redraw);
  if (String(choices) !== before)
    history[isStep ? "pushState" : "replaceState"](null, "", `#${choices}`);
}

/**
 * Adds a value to a list, or takes it out.
 * @param {string} name
 * @param {string} value
 */
export function toggle(name, value) {
  const others = chosenAll(name).filter((each) => each !== value);
  choose({ [name]: chosenAll(name).includes(value) ? others : [...others, value] });
}

/**
 * Draws now, and after every change of the address.
 * @param {() => void} draw
 */
export function follow(draw) {
  redraw = draw;
  addEventListener("hashchange", () => {
    choices = read();
    keepingFocus(draw);
  });
  draw();
}
