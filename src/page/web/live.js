// A page of a running program loads itself again, whenever the reader is not in the middle of
// something. The address keeps the view, and the history keeps the rest.
import { choose, chosen } from "./address.js";
import { byId, field, focusSelector, restoreFocus } from "./dom.js";

const findings = [...document.querySelectorAll("details")];

function reload() {
  history.replaceState({ focus: focusSelector(), open: findings.map(({ open }) => open) }, "");
  location.reload();
}

/** @param {number} seconds */
export function keepFresh(seconds) {
  const { focus, open } = history.state ?? {};
  findings.forEach((finding, i) => (finding.open = Boolean(open?.[i])));
  restoreFocus(focus);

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
