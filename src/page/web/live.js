// A page of a running program loads itself again, whenever the reader is not in the middle of
// something. The address keeps the view, and the history keeps the rest.
import { choose, chosen } from "./address.js";
import { byId, field } from "./dom.js";

const findings = [...document.querySelectorAll("details")];

function reload() {
  const { id, attributes } = document.activeElement ?? document.body;
  const key = attributes.getNamedItem("data-key")?.value;
  const focus = key ? `[data-key="${CSS.escape(key)}"]` : id && `#${CSS.escape(id)}`;
  history.replaceState({ focus, open: findings.map(({ open }) => open) }, "");
  location.reload();
}

/** @param {number} seconds */
export function keepFresh(seconds) {
  const { focus, open } = history.state ?? {};
  findings.forEach((finding, i) => (finding.open = Boolean(open?.[i])));
  if (focus) document.querySelector(focus)?.focus({ preventScroll: true });

  /** @type {HTMLElement} */ (byId("live").parentElement).hidden = false;
  field("live").checked = !chosen("paused");
  field("live").onchange = () => choose({ paused: field("live").checked ? "" : "yes" }, false);

  let lastUse = -Infinity;
  for (const type of ["pointerdown", "pointermove", "keydown", "input", "wheel"])
    addEventListener(type, () => (lastUse = performance.now()));
  setInterval(() => {
    const isTyping = ["from", "to"].some((name) => field(name).value !== chosen(name));
    const isInUse =
      performance.now() - lastUse < 1000 * seconds || isTyping || document.querySelector(":active");
    if (field("live").checked && !isInUse && !document.hidden) reload();
  }, 1000 * seconds);
}
