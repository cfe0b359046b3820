// The data that the library writes into the page, as JSON in the script element "profile".
// All its text is printable. A set of states is a number with a bit for each, VOID's the lowest.

/**
 * @typedef {object} Data
 * @property {Asked} asked  What the command line chose. The address overrides it.
 * @property {number} reload  Seconds until the page loads itself again, or 0.
 * @property {{words: string[], nouns: string[], pairs: Pair[]}} states  A word for each state, and
 *   a noun for each set of them.
 * @property {Record<"bands" | "other" | "branches" | "warmth", Paints[]>} palette
 * @property {Run[]} runs  One, or the two of a diff.
 * @property {Dataset[]} datasets
 */

/**
 * @typedef {{view: string, at: string, bands: number, sort: string, reverse: boolean,
 *   markers: boolean, legend: boolean, yMax: number, leastValue: number,
 *   leastDuration: number, width: number, height: number}} Asked
 * @typedef {{color: string, ink?: string, hatch?: number, outlined?: boolean, dash?: number[]}} Paint
 * @typedef {Paint[]} Paints  For the page's theme and, if it follows the reader, for the dark one.
 * @typedef {{name: string, states: number[], paint: Paints}} Pair  States whose split can be lost.
 * @typedef {{multiples: {from: number, size: number, name: string}[], keepsZeros: boolean}} Unit
 */

/**
 * @typedef {object} Run
 * @property {string} file
 * @property {[number, string][]} markers  The time and the text of each.
 * @property {{observed: boolean, trusted: boolean, finished: boolean, caveat: string,
 *   sentences: {plain: string, partial: string, slight: string, much: number}}} [biography]  The
 *   sentences have {blanks}. `partial` applies where over `much` of the heap is unobserved, and
 *   `slight` where there is also next to no waste.
 */

/**
 * The values of some cells at every census. A cell is one of a profile's own bands, or one state of
 * one of a trace's allocation sites.
 * @typedef {object} Dataset
 * @property {string} source  "heap", or the name of a counter's view.
 * @property {boolean} counts  Its values count up from the start of the run.
 * @property {boolean} addsUp  Otherwise its bands lie within one another.
 * @property {boolean} comparable  Its bands mean the same in both runs.
 * @property {?string} valueTitle
 * @property {?string} sizeName
 * @property {Unit} unit
 * @property {number} states  The set that its cells cover.
 * @property {number} cells
 * @property {number[]} [stateOf]  By cell.
 * @property {string[][]} [paths]  Each leads from a holder to its root.
 * @property {number[]} [pathOf]  By cell.
 * @property {Series[]} series  By run.
 * @property {Grouping[]} groupings  In the page, a long list is a string: base64 of its JSON,
 *   compressed by zlib.
 */

/**
 * `times`, `before` and `changes` are base64 of LEB128 integers, in which the signed ones are
 * zigzagged.
 * @typedef {object} Series
 * @property {string} clock  The title of its time axis.
 * @property {Unit} timeUnit
 * @property {string} timeSymbol
 * @property {Unit} areaUnit
 * @property {number} start  Where its time axis starts.
 * @property {number} firstEra  The number of its first row.
 * @property {number} censuses  In the whole profile.
 * @property {number[][]} broken  By pair of states: the rows at which its split is lost.
 * @property {number} ticks  In one unit of time.
 * @property {string} times  For each row, the ticks since the one before.
 * @property {string} changes  For each row: (cell + 1, difference) for each cell that changed, and 0.
 * @property {string} before  One such row, for the values before the first.
 */

/**
 * One way to sum a dataset's cells into bands.
 * @typedef {object} Grouping
 * @property {string} by  Its word in the address.
 * @property {string} noun  What a band is.
 * @property {?string} subject  Starts the subtitle.
 * @property {?string} headline  The library's own, for the whole run in `states`.
 * @property {boolean} asked  The page opens with it.
 * @property {boolean} fixed  All its bands are drawn, in their own order.
 * @property {boolean} eras  Its bands are drawn in the order of their names.
 * @property {number} states  The set that it shows at first.
 * @property {string[]} rollups  Module prefixes or packages that a headline may name.
 * @property {number[]} [bandOf]  By cell. Without it, each cell is a band.
 * @property {Band[]} bands
 * @property {[number, string, boolean?][]} [nodes]  Its tree: each node's parent and name, and
 *   whether it only gathers modules. The root is the first.
 * @property {number[]} [nodeOf]  By band.
 */

/**
 * @typedef {object} Band
 * @property {string} name
 * @property {string} [label]  A shorter name.
 * @property {string} [plain]  For a constructor, its name without the package.
 * @property {string} [location]
 * @property {string} [meaning]
 * @property {Paints} [paint]
 * @property {"optional" | "undrawn" | "gauge"} [role]  A gauge is a line over the stack.
 * @property {boolean} [filtered]  The command line left it out of the chart.
 * @property {boolean} [isRest]  It has all that lacks what the grouping sums by.
 * @property {number} [rollup]
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("profile")?.textContent ?? "");

/** @param {string} text */
function decompress(text) {
  // Older versions of TypeScript do not know it.
  const { DecompressionStream } = /** @type {any} */ (window);
  const bytes = atob(text);
  const { body } = new Response(new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at)));
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * A browser restores the reader's place, and a tool takes its screenshot, once the page has loaded.
 * Unpacking would outlast that, but a page is still loading while a frame in it is being written.
 * @param {Dataset[]} datasets
 */
async function unpackWhileLoading(datasets) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  document.body.appendChild(frame).contentDocument?.open();
  try {
    for (const dataset of datasets) dataset.groupings = await decompress(String(dataset.groupings));
  } finally {
    // By then the page is drawn.
    setTimeout(() => {
      frame.contentDocument?.close();
      frame.remove();
    });
  }
}

const packed = data.datasets.filter(({ groupings }) => typeof groupings === "string");
if (packed.length > 0) await unpackWhileLoading(packed);

export const isDiff = data.runs.length > 1;

export const STATE_COUNT = 5;
export const VOID = 0;
export const DRAG = 1;
export const INHERENT = 4;
export const WASTE = (1 << VOID) | (1 << DRAG);
export const ALL_STATES = (1 << STATE_COUNT) - 1;
