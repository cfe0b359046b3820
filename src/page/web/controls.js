// The tabs, the menus and the boxes above the chart.
import { choose, chosen, chosenAll } from "./address.js";
import {
  chosenSubject,
  markersOf,
  possibleStates,
  statesWord,
  subjectsOf,
  timeOf,
  views,
} from "./answer.js";
import { data, ALL_STATES, STATE_COUNT, WASTE } from "./data.js";
import { button, byId, field, html, replace } from "./dom.js";
import { canSumUp, chosenMoment } from "./tree.js";

/** @typedef {import("./answer.js").Answer} Answer */

const MOST_SUGGESTIONS = 200;

/** @param {Answer} answer */
function drawTabs({ view, dataset }) {
  const open = (/** @type {string} */ other) => {
    const keepsZoom = chosenSubject(other).dataset.series[0].clock === dataset.series[0].clock;
    choose({
      view: other === data.asked.view ? "" : other,
      ...(keepsZoom ? {} : { from: "", to: "" }),
    });
  };
  const tabs = views.map((each, i) => {
    const attributes = {
      id: `tab-${each}`,
      role: "tab",
      "aria-selected": each === view,
      "aria-controls": "panel",
      tabindex: each === view ? 0 : -1,
    };
    const tab = button(
      `tab ${each}`,
      () => open(each),
      attributes,
      each === "waste" ? data.states.nouns[WASTE] : each,
    );
    tab.onkeydown = (event) => {
      const next = { ArrowLeft: i - 1, ArrowRight: (i + 1) % views.length, Home: 0, End: -1 }[
        event.key
      ];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      const [other] = views.slice(next);
      byId(`tab-${other}`).focus();
      open(other);
    };
    return tab;
  });
  replace(byId("tabs"), tabs);
  byId("panel").setAttribute("aria-labelledby", `tab-${view}`);
}

/**
 * A menu with fewer than two entries is not shown.
 * @param {string} id
 * @param {string[][]} entries  The value and the text of each.
 * @param {string} value
 */
function fillMenu(id, entries, value) {
  replace(
    byId(id),
    entries.map(([each, text]) => html("option", { value: each }, text)),
  );
  field(id).value = value;
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = entries.length < 2;
}

/** @param {Answer} answer */
function setsOfStates({ dataset, grouping, states, view }) {
  if (!dataset.stateOf || grouping.fixed) return [];
  const possible = possibleStates(dataset, view);
  const singles = Array.from({ length: STATE_COUNT }, (_, state) => 1 << state);
  return [...new Set([ALL_STATES, WASTE, states, ...singles])].filter(
    (set) => (set & ~possible) === 0,
  );
}

/**
 * What the reader typed that is neither a time nor a marker.
 * @param {Answer} answer
 */
export function unknownBounds({ panels }) {
  const isUnknown = (/** @type {string} */ name) =>
    panels.some(({ run, series, from }) =>
      Number.isNaN(timeOf(chosen(name), run, series, name === "to" ? from : -Infinity)),
    );
  return ["from", "to"].filter((name) => chosen(name) && isUnknown(name));
}

/** @param {Answer} answer */
export function drawControls(answer) {
  const { view, grouping, states, panels } = answer;
  drawTabs(answer);
  fillMenu(
    "by",
    subjectsOf(view).map(({ grouping: { by, noun } }) => [by, noun]),
    grouping.by,
  );
  fillMenu(
    "only",
    setsOfStates(answer).map((set) => [
      statesWord(set),
      set === ALL_STATES ? "all" : data.states.nouns[set],
    ]),
    statesWord(states),
  );
  const moments = [
    ["peak", "the peak"],
    ["end", "the end"],
    ...(canSumUp(answer) ? [["all", "all times together"]] : []),
  ];
  fillMenu(
    "at",
    moments.some(([at]) => at === chosenMoment())
      ? moments
      : [...moments, [chosenMoment(), "the chosen moment"]],
    chosenMoment(),
  );
  const names = new Set(
    markersOf(panels[0].run, panels[0].series)
      .slice(0, MOST_SUGGESTIONS)
      .map(([, name]) => name),
  );
  replace(
    byId("markers"),
    [...names].map((value) => html("option", { value })),
  );
  for (const [id, name] of Object.entries({ from: "from", to: "to", search: "q", find: "q" }))
    if (field(id).value !== chosen(name)) field(id).value = chosen(name);
  for (const name of ["from", "to"])
    byId(name).setAttribute("aria-invalid", String(unknownBounds(answer).includes(name)));
  const isChanged = ["from", "to", "hide", "open", "frame", "at"].some(
    (name) => chosenAll(name).length > 0,
  );
  byId("reset").setAttribute("aria-disabled", String(!isChanged));
}

export function watchControls() {
  byId("controls").onsubmit = (event) => event.preventDefault();
  for (const name of ["by", "only", "at", "from", "to"])
    byId(name).onchange = () =>
      choose({ [name]: field(name).value, ...(name === "by" ? { frame: [], rows: "" } : {}) });
  for (const id of ["search", "find"])
    byId(id).oninput = () => choose({ q: field(id).value }, false);
  byId("reset").onclick = () => choose({ from: "", to: "", hide: [], open: [], frame: [], at: "" });
}
