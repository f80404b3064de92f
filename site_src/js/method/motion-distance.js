// The motion distance: exact DTW on the mean absolute difference of features.
// biome-ignore-all lint/complexity/useMathMinMax: Math.min checks for NaN and -0, which is slower
import { MOTION_FEATURE_COUNT } from "./motion-features.js";
import { ROWS_PER_STEP } from "./warping.js";

/** The beam search keeps cells within this cost of their row's minimum. It affects only speed. */
const BEAM_WIDTH = 64;

/**
 * Returns the minimum total cost / sqrt(n m) of two feature arrays from `createMotionSeries`.
 * Yields once for every ROWS_PER_STEP rows.
 *
 * A beam search finds a good path, and a second pass skips every cell that costs more than that
 * whole path (PrunedDTW; Silva and Batista, 2016). The result equals that of the full matrix.
 * @param {Float64Array} a @param {Float64Array} b
 */
export function* computeMotionDistance(a, b) {
  const upperBound = yield* computePrunedCost(a, b, Infinity, BEAM_WIDTH);
  const cost = yield* computePrunedCost(a, b, upperBound, Infinity);
  return cost / Math.sqrt(a.length * b.length);
}

/**
 * Returns the cost of the best path whose accumulated cost is, in each row but the last, at most
 * `maxCost` and within `beamWidth` of the row's minimum. Other paths may be searched too.
 * @param {Float64Array} a @param {Float64Array} b @param {number} maxCost @param {number} beamWidth
 */
function* computePrunedCost(a, b, maxCost, beamWidth) {
  const lastRow = a.length / MOTION_FEATURE_COUNT - 1;
  const accumulated = new Float64Array(b.length / MOTION_FEATURE_COUNT).fill(Infinity);
  const columns = { start: 0, end: 0, limit: Math.min(maxCost, beamWidth) };
  for (let i = 0; i < lastRow; i++) {
    if (i % ROWS_PER_STEP === 0) yield;
    const rowMinimum = accumulateRow(accumulated, a, i, b, columns);
    columns.limit = Math.min(maxCost, rowMinimum + beamWidth);
    while (accumulated[columns.start] > columns.limit) columns.start++;
    while (accumulated[columns.end - 1] > columns.limit) accumulated[--columns.end] = Infinity;
  }
  columns.limit = Infinity;
  accumulateRow(accumulated, a, lastRow, b, columns);
  return accumulated[accumulated.length - 1];
}

/**
 * Replaces the accumulated costs of row `i - 1` with those of row `i`, and returns their minimum.
 * No path is needed, so one row suffices. The features are unrolled, which doubles the speed.
 * @param {Float64Array} accumulated @param {Float64Array} a @param {number} i @param {Float64Array} b
 * @param {{start: number, end: number, limit: number}} columns the unpruned range of row `i - 1`.
 *   `end` (exclusive) advances until a cell beyond it costs more than `limit`.
 */
function accumulateRow(accumulated, a, i, b, columns) {
  const { start, end, limit } = columns;
  const offset = i * MOTION_FEATURE_COUNT;
  const a0 = a[offset];
  const a1 = a[offset + 1];
  const a2 = a[offset + 2];
  const a3 = a[offset + 3];
  const a4 = a[offset + 4];
  const a5 = a[offset + 5];
  const a6 = a[offset + 6];
  const a7 = a[offset + 7];
  let diagonal = i === 0 ? 0 : Infinity;
  let left = Infinity;
  let rowMinimum = Infinity;
  let j = start;
  for (; j < accumulated.length && (j <= end || left <= limit); j++) {
    const k = j * MOTION_FEATURE_COUNT;
    const cost =
      Math.abs(a0 - b[k]) +
      Math.abs(a1 - b[k + 1]) +
      Math.abs(a2 - b[k + 2]) +
      Math.abs(a3 - b[k + 3]) +
      Math.abs(a4 - b[k + 4]) +
      Math.abs(a5 - b[k + 5]) +
      Math.abs(a6 - b[k + 6]) +
      Math.abs(a7 - b[k + 7]);
    const up = accumulated[j];
    const minimum = diagonal < up ? diagonal : up;
    left = cost + (minimum < left ? minimum : left);
    accumulated[j] = left;
    if (left < rowMinimum) rowMinimum = left;
    diagonal = up;
  }
  columns.end = j;
  return rowMinimum;
}
