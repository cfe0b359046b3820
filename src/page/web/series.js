// Walking and measuring a series. The figures are those of the library's analysis/measure.c.

/** @typedef {import("./data.js").Series} Series */
/** @typedef {{first: number, end: number}} Window  The rows from `first` up to `end`. */

/**
 * Which band each cell is added to, or -1 for none.
 * @typedef {{bandOf: Int32Array, count: number}} Mapping
 */

/**
 * @typedef {object} Rows
 * @property {Float64Array} times
 * @property {Uint32Array} starts  Where the changes of row r - 1 start. The first are `before`'s.
 * @property {Uint32Array} cells
 * @property {Float64Array} differences
 */

/**
 * @typedef {Record<"peak" | "last" | "before" | "area" | "share" | "growth" | "stddev" | "mean",
 *   Float64Array>} BandFigures
 * @typedef {{bands: BandFigures, peak: number, peakRow: number, area: number}} Figures
 */

/** @param {string} bytes */
function varints(bytes) {
  let at = 0;
  return {
    isDone: () => at >= bytes.length,
    next() {
      for (let value = 0, scale = 1; ; scale *= 128) {
        const byte = bytes.charCodeAt(at++);
        value += (byte & 127) * scale;
        if (byte < 128) return value;
      }
    },
  };
}

const unzigzag = (/** @type {number} */ packed) => (packed % 2 ? -(packed + 1) / 2 : packed / 2);

/** @type {Map<Series, Rows>} */
const unpacked = new Map();

/** @param {Series} series */
export function rowsOf(series) {
  const known = unpacked.get(series);
  if (known) return known;
  const times = [];
  for (let steps = varints(atob(series.times)), time = 0; !steps.isDone();)
    times.push((time += unzigzag(steps.next())) / series.ticks);
  const bytes = atob(series.before) + atob(series.changes);
  const rows = {
    times: Float64Array.from(times),
    starts: new Uint32Array(times.length + 2),
    cells: new Uint32Array(bytes.length >> 1),
    differences: new Float64Array(bytes.length >> 1),
  };
  for (let numbers = varints(bytes), row = 0, count = 0; !numbers.isDone();) {
    const cell = numbers.next();
    if (cell === 0) rows.starts[++row] = count;
    else {
      rows.cells[count] = cell - 1;
      rows.differences[count++] = unzigzag(numbers.next());
    }
  }
  unpacked.set(series, rows);
  return rows;
}

/**
 * The first row for which `isPast` holds, or the number of rows.
 * @param {Float64Array} times
 * @param {(time: number) => boolean} isPast
 */
function search(times, isPast) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(times[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Rows at either bound are included.
 * @param {Rows} rows
 * @param {number} from
 * @param {number} to
 * @returns {Window}
 */
export function windowOf({ times }, from, to) {
  const first = search(times, (time) => time >= from);
  return {
    first,
    end: Math.max(
      search(times, (time) => time > to),
      first,
    ),
  };
}

/**
 * @param {Rows} rows
 * @param {Window} window  Not empty.
 * @param {number} time
 */
export function nearestRow({ times }, { first, end }, time) {
  const after = Math.min(
    Math.max(
      search(times, (each) => each >= time),
      first,
    ),
    end - 1,
  );
  return after > first && time - times[after - 1] <= times[after] - time ? after - 1 : after;
}

/**
 * Applies the changes that lead from the row `from` - 1 to the row `to` - 1.
 * @param {Rows} rows
 * @param {Int32Array} bandOf
 * @param {Float64Array} values
 * @param {number} from
 * @param {number} to
 */
function advance({ starts, cells, differences }, bandOf, values, from, to) {
  for (let at = starts[from + 1], end = starts[to + 1]; at < end; at++) {
    const band = bandOf[cells[at]];
    if (band >= 0) values[band] += differences[at];
  }
}

/**
 * Calls `visit` with the bands' values at each row of the window.
 * @param {Rows} rows
 * @param {Mapping} mapping
 * @param {Window} window
 * @param {(row: number, values: Float64Array) => void} visit
 */
export function walk(rows, { bandOf, count }, { first, end }, visit) {
  const values = new Float64Array(count);
  advance(rows, bandOf, values, -1, first);
  for (let row = first; row < end; row++) {
    advance(rows, bandOf, values, row, row + 1);
    visit(row, values);
  }
}

/**
 * Areas follow the trapezoid rule, and growth is the slope of the least-squares line. A pass costs
 * what changed: a value is weighed once, for all the rows over which it held.
 * @param {Rows} rows
 * @param {Mapping} mapping
 * @param {Window} window
 * @returns {Figures}
 */
export function measure(rows, { bandOf, count }, { first, end }) {
  const { times, starts, cells, differences } = rows;
  const length = end - first;
  const [values, peak, area, growth, sum, squares] = [0, 0, 0, 0, 0, 0].map(
    () => new Float64Array(count),
  );
  advance(rows, bandOf, values, -1, first);
  const before = values.slice();

  // Sums over the rows before each place: of the time that they stand for, and of their offsets.
  const [boundaries, offsets] = [0, 0].map(() => new Float64Array(length + 1));
  let [meanTime, spread] = [0, 0];
  for (let row = first; row < end; row++) meanTime += (times[row] - times[first]) / length;
  for (let row = first; row < end; row++) {
    const offset = times[row] - times[first] - meanTime;
    spread += offset * offset;
    offsets[row - first + 1] = offsets[row - first] + offset;
    boundaries[row - first + 1] =
      (times[row] + times[Math.min(row + 1, end - 1)]) / 2 - times[first];
  }

  const since = new Uint32Array(count);
  const settle = (/** @type {number} */ band, /** @type {number} */ now) => {
    const value = values[band];
    const then = since[band];
    since[band] = now;
    if (now === then || value === 0) return;
    if (value > peak[band]) peak[band] = value;
    area[band] += value * (boundaries[now] - boundaries[then]);
    growth[band] += value * (offsets[now] - offsets[then]);
    sum[band] += value * (now - then);
    squares[band] += value * value * (now - then);
  };
  const whole = { peak: 0, peakRow: first };
  for (let row = first, total = add(values); row < end; row++) {
    for (let at = starts[row + 1]; at < starts[row + 2]; at++) {
      const band = bandOf[cells[at]];
      if (band < 0) continue;
      settle(band, row - first);
      values[band] += differences[at];
      total += differences[at];
    }
    if (total > whole.peak) [whole.peak, whole.peakRow] = [total, row];
  }
  for (let band = 0; band < count; band++) settle(band, length);

  const [allArea, allSum] = [add(area), add(sum)];
  const varies = (/** @type {number} */ band) => sum[band] !== peak[band] * length;
  const mean = sum.map((each) => each / length || 0);
  const bands = {
    peak,
    last: length > 0 ? values : peak,
    before: length > 0 ? before : peak,
    area,
    mean,
    share: allArea > 0 ? area.map((each) => each / allArea) : sum.map((each) => each / allSum || 0),
    growth: growth.map((each, band) => (spread > 0 && varies(band) ? each / spread : 0)),
    stddev: squares.map((each, band) =>
      varies(band) ? Math.sqrt(Math.max(each / length - mean[band] ** 2, 0)) : 0,
    ),
  };
  return { bands, ...whole, area: allArea };
}

/** @param {ArrayLike<number>} numbers */
export function add(numbers) {
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) sum += numbers[i];
  return sum;
}

/**
 * Moves each cell to the band that `place` gives for it and for its present band.
 * @param {Mapping} mapping
 * @param {number} count
 * @param {(band: number, cell: number) => number} place
 * @returns {Mapping}
 */
export function remap({ bandOf }, count, place) {
  return { bandOf: bandOf.map((band, cell) => (band < 0 ? -1 : place(band, cell))), count };
}
