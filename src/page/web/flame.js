// The flame graph, with its root at the top. A frame can be entered, and then fills the width.
import { choose, chosenAll, searched } from "./address.js";
import { label } from "./chart.js";
import { data, isDiff } from "./data.js";
import { byId, fitted, picture, svg, textWidth } from "./dom.js";
import { color, lightness, paintOf } from "./paints.js";
import { hasAreas, hasWaste, rowOf, treeOf, ALL_ROWS } from "./tree.js";
import { percent, plural, quantity, signed } from "./units.js";
import { momentOf } from "./words.js";

/** @typedef {import("./answer.js").Answer} Answer */
/** @typedef {import("./tree.js").Frame} Frame */
/** @typedef {{frame: Frame, x: number, width: number, depth: number, branch: number, skipped: number}} Box */

const [ROW, SIZE, THINNEST, MOST_ROWS] = [21, 11.5, 2, 28];

/** A frame with more of the width than this is a trunk, and has no colour of its own. */
const TRUNK = 0.7;

/** @returns {string[]} */
const pathTo = (/** @type {Frame} */ frame) =>
  frame.parent ? [...pathTo(frame.parent), frame.name] : [];

/** Below "Data.*", "Data.Map" is just "Map". */
function ownName(/** @type {Frame} */ { name, parent, isPrefix }, /** @type {Frame} */ entered) {
  const prefix =
    parent?.isPrefix && !isPrefix && name !== entered.name ? parent.name.slice(0, -1) : "";
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

/**
 * The entered frame's ancestors, and then all that is wide enough below it. A run of frames that
 * hold the same is one box, until it is entered.
 * @param {Frame} root
 * @param {number} width
 */
function layOut(root, width) {
  /** @type {Box[]} */
  const boxes = [];
  let entered = root;
  for (const name of chosenAll("frame"))
    entered = entered.children.find((child) => child.name === name) ?? entered;
  const ancestors = [];
  for (let frame = entered.parent; frame; frame = frame.parent) ancestors.unshift(frame);
  const shown = ancestors.filter((_, i) => i === 0 || i >= ancestors.length - 3);
  shown.forEach((frame, depth) =>
    boxes.push({ frame, x: 0, width, depth, branch: -1, skipped: 0 }),
  );

  const scale = width / entered.width;
  let [branches, isCut] = [0, false];
  /**
   * @param {Frame} frame
   * @param {number} x
   * @param {number} depth
   * @param {number} branch
   */
  const place = (frame, x, depth, branch) => {
    if (depth >= shown.length + MOST_ROWS) return void (isCut = true);
    const run = [frame];
    for (let last = frame; last.children[0]?.width >= 0.97 * frame.width;)
      run.push((last = last.children[0]));
    const isRun = run.length > 3 && frame !== entered && !frame.isPrefix;
    const own =
      branch < 0 &&
      frame !== entered &&
      (frame.width <= TRUNK * entered.width || frame.children.length === 0)
        ? branches++
        : branch;
    boxes.push({
      frame,
      x,
      width: frame === entered ? width : frame.width * scale,
      depth,
      branch: own,
      skipped: isRun ? run.length - 2 : 0,
    });
    for (const child of isRun ? run.slice(-1) : frame.children) {
      if (child.width * scale < THINNEST) break;
      place(child, x, depth + 1, own);
      x += child.width * scale;
    }
  };
  place(entered, 0, shown.length, -1);
  return { boxes, entered, isCut };
}

/**
 * @param {Answer} answer
 * @param {Box} box
 */
function paintFor(answer, { frame, branch }) {
  const { warmth, branches } = data.palette;
  const [before, after] = frame.totals;
  const warm = (/** @type {number} */ part) =>
    warmth[Math.round(Math.min(part || 0, 1) * (warmth.length - 1))];
  if (isDiff) return warm(0.5 + ((after - before) / Math.max(before, after) || 0) / 2);
  if (hasWaste(answer)) return warm(frame.waste / frame.width);
  return branches[branch < 0 ? 0 : 1 + (branch % (branches.length - 1))];
}

/**
 * The width of the frames whose names have `wanted` in them, each byte counted once.
 * @param {Frame} frame
 * @param {(frame: Frame) => boolean} matches
 * @returns {number}
 */
function matchedWidth(frame, matches) {
  return matches(frame)
    ? frame.width
    : frame.children.reduce((sum, child) => sum + matchedWidth(child, matches), 0);
}

/**
 * Arrows move to a parent, a child or a neighbour.
 * @param {Box[]} boxes
 * @param {Box} box
 * @param {string} key
 */
function neighbour(boxes, box, key) {
  const row = boxes.filter(
    ({ depth }) => depth === box.depth + ({ ArrowUp: -1, ArrowDown: 1 }[key] ?? 0),
  );
  const side = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (side) return row[row.indexOf(box) + side];
  return row.find(({ x, width }) => x <= box.x + 0.01 && box.x + 0.01 < x + width);
}

/**
 * @param {Answer} answer
 * @param {number} width
 */
export function drawFlame(answer, width) {
  const root = treeOf(answer);
  const [panel] = answer.panels;
  const row = rowOf(answer, panel);
  const unit = hasAreas(answer) ? panel.series.areaUnit : answer.dataset.unit;
  const when = row === ALL_ROWS ? "over time" : isDiff ? "" : momentOf(panel, row);
  root.name = `${data.states.nouns[answer.states]} ${when}`.trim();
  const { boxes, entered, isCut } = layOut(root, width);
  const wanted = searched();
  const matches = (/** @type {Frame} */ frame) =>
    frame !== root && frame.name.toLowerCase().includes(wanted);

  const figuresOf = (/** @type {Frame} */ frame) =>
    isDiff
      ? signed(frame.totals[1] - frame.totals[0], unit)
      : `${frame === root ? "" : `${percent(frame.width / root.width)}, `}${quantity(frame.width, unit)}`;
  const describe = (/** @type {Frame} */ frame) =>
    `${frame.name}: ${figuresOf(frame)}` +
    (isDiff ? `, from ${frame.totals.map((total) => quantity(total, unit)).join(" to ")}` : "") +
    (hasWaste(answer) && frame.width > 0
      ? `; ${percent(Math.min(frame.waste / frame.width, 1))} of it is seen to be wasted`
      : "");

  const nodes = boxes.map((box) => {
    const { frame, x, depth, skipped } = box;
    const fill = paintOf(paintFor(answer, box)).color;
    const isDimmed = wanted
      ? !matches(frame) && !(skipped > 0 && matchedWidth(frame, matches) >= 0.97 * frame.width)
      : false;
    const name = fitted(
      ownName(frame, entered) + (skipped ? ` and ${skipped} more` : ""),
      SIZE,
      box.width - 10,
    );
    const room = name ? box.width - 18 - textWidth(name, SIZE) : 0;
    const figures = room > 0 && textWidth(figuresOf(frame), SIZE) <= room ? figuresOf(frame) : "";
    const ink = isDimmed ? color("quiet") : lightness(fill) > 0.52 ? "#14181e" : "#ffffff";
    const path = pathTo(frame);
    const node = svg(
      "g",
      {
        role: "treeitem",
        "aria-level": depth + 1,
        "aria-label": describe(frame),
        "aria-selected": frame === entered,
        tabindex: frame === entered ? 0 : -1,
        "data-key": `frame ${path.join("/")}`,
      },
      svg("rect", {
        x: x.toFixed(1),
        y: depth * ROW,
        width: Math.max(box.width - 1, 0.5).toFixed(1),
        height: ROW - 1,
        rx: 2,
        fill,
        "fill-opacity": isDimmed ? 0.2 : undefined,
      }),
      name && label(name, x + 5, depth * ROW + 14, { fill: ink }),
      figures &&
        label(figures, x + box.width - 6, depth * ROW + 14, {
          fill: ink,
          "text-anchor": "end",
          opacity: 0.75,
        }),
    );
    node.onclick = () => choose({ frame: path });
    node.addEventListener("pointerenter", () => (byId("frame").textContent = describe(frame)));
    node.addEventListener("focus", () => (byId("frame").textContent = describe(frame)));
    node.onkeydown = (event) => {
      const next = event.key.startsWith("Arrow") && neighbour(boxes, box, event.key);
      if (next) nodes[boxes.indexOf(next)].focus();
      else if (event.key === "Enter" || event.key === " ") choose({ frame: path });
      else if (event.key === "Escape") choose({ frame: pathTo(entered).slice(0, -1) });
      if (event.key.startsWith("Arrow") || event.key === " ") event.preventDefault();
    };
    return node;
  });
  const height = ROW * (1 + boxes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0));
  const matched = wanted ? matchedWidth(root, matches) : 0;
  const key = isDiff
    ? "Red grew and blue shrank. A frame has its larger size of the two runs."
    : hasWaste(answer)
      ? "The redder a frame, the more of it is wasted."
      : "";
  return {
    node: picture(
      width,
      height,
      {
        "font-size": SIZE,
        role: "tree",
        "aria-label": "Flame graph",
      },
      nodes,
    ),
    height,
    matched: !wanted
      ? ""
      : matched > 0
        ? `${percent(Math.min(matched / root.width, 1))} of it, ${quantity(matched, unit)}, is under frames that match.`
        : "No frame matches.",
    remark: [
      describe(entered) + ".",
      key,
      isCut && `Only ${plural(MOST_ROWS, "row")} are drawn: enter a frame to see further.`,
    ]
      .filter(Boolean)
      .join(" "),
  };
}
