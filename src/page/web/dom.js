// Making elements. Text is only ever added as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

export const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) node.setAttribute(name, String(value));
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function replace(parent, ...children) {
  parent.replaceChildren();
  fill(parent, {}, children);
}

/**
 * `key` names the button, so that it keeps the focus when it is made again.
 * @param {string} key
 * @param {() => void} action
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function button(key, action, attributes, ...children) {
  const node = html("button", { type: "button", "data-key": key, ...attributes }, ...children);
  node.onclick = action;
  return node;
}

/** A selector for what has the focus, which also finds it once it is made again. May be empty. */
export function focusSelector() {
  const node = document.activeElement;
  const key = node?.getAttribute("data-key");
  return key ? `[data-key="${CSS.escape(key)}"]` : node?.id ? `#${CSS.escape(node.id)}` : "";
}

/** @param {string | undefined} selector */
export function restoreFocus(selector) {
  const node = selector && document.querySelector(selector);
  if (node) /** @type {HTMLElement} */ (node).focus({ preventScroll: true });
}

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const selector = focusSelector();
  redraw();
  restoreFocus(selector);
}

const FONT = "Inter, system-ui, sans-serif";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * @param {string} text
 * @param {number} size
 */
export function textWidth(text, size, weight = 400) {
  const font = `${weight} ${size}px ${FONT}`;
  if (ruler.font !== font) ruler.font = font;
  return ruler.measureText(text).width;
}

/**
 * The text, or as much of it as fits, with an ellipsis. Empty if next to nothing does.
 * @param {string} text
 * @param {number} size
 * @param {number} room
 */
export function fitted(text, size, room) {
  if (room < size) return "";
  const width = textWidth(text, size);
  if (width <= room) return text;
  const letters = [...text];
  for (let count = Math.floor((letters.length * room) / width); count > 2; count--) {
    const cut = `${letters.slice(0, count).join("")}…`;
    if (textWidth(cut, size) <= room) return cut;
  }
  return "";
}

export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/**
 * An SVG element of its own.
 * @param {number} width
 * @param {number} height
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function picture(width, height, attributes, ...children) {
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, ...attributes },
    ...children,
  );
}
