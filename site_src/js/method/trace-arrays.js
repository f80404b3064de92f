// The method's representation of a trace: flat columns, divided into strokes by `bounds`.
import { MIN_STEP_LENGTH } from "../core/constants.js";

/** @param {Trace} trace @returns {TraceArrays} */
export function createTraceArrays({ strokes }) {
  const arrays = createEmptyArrays();
  for (const { x, y, t, pressure } of strokes) {
    for (let i = 0; i < x.length; i++)
      appendValues(arrays, x[i], y[i], t[i], pressure ? pressure[i] : 0);
    endStroke(arrays);
  }
  return arrays;
}

/** @returns {TraceArrays} */
export function createEmptyArrays() {
  return { x: [], y: [], t: [], pressure: [], bounds: [0] };
}

/** @param {TraceArrays} arrays @param {number} x @param {number} y @param {number} t @param {number} pressure */
export function appendValues(arrays, x, y, t, pressure) {
  arrays.x.push(x);
  arrays.y.push(y);
  arrays.t.push(t);
  arrays.pressure.push(pressure);
}

/** @param {TraceArrays} arrays @param {TraceArrays} source @param {number} i */
export function appendSample(arrays, source, i) {
  appendValues(arrays, source.x[i], source.y[i], source.t[i], source.pressure[i]);
}

/** @param {TraceArrays} arrays */
export function endStroke(arrays) {
  arrays.bounds.push(arrays.x.length);
}

/**
 * Returns the start (inclusive) and end (exclusive) index of each stroke.
 * @param {{bounds: number[]}} arrays @returns {Point[]}
 */
export function getStrokeSpans({ bounds }) {
  return bounds.slice(1).map((end, k) => [bounds[k], end]);
}

/** @param {TraceArrays} arrays */
export function getStrokeCounts(arrays) {
  return getStrokeSpans(arrays).map(([start, end]) => end - start);
}

/**
 * Returns the length of the step that ends at each sample, or 0 at the start of a stroke.
 * @param {TraceArrays} arrays
 */
export function computeStepLengths(arrays) {
  const { x, y } = arrays;
  const lengths = [];
  for (const [start, end] of getStrokeSpans(arrays)) {
    lengths.push(0);
    for (let i = start + 1; i < end; i++)
      lengths.push(computeNorm(x[i] - x[i - 1], y[i] - y[i - 1]));
  }
  return lengths;
}

/** @param {TraceArrays} arrays */
export function hasLength(arrays) {
  return computeStepLengths(arrays).some((length) => length > MIN_STEP_LENGTH);
}

/**
 * Returns the Euclidean norm. Unlike Math.hypot, it rounds identically in every engine.
 * @param {number} dx @param {number} dy
 */
export function computeNorm(dx, dy) {
  return Math.sqrt(dx * dx + dy * dy);
}

/** @param {number[]} values */
export function sumSequentially(values, start = 0, end = values.length) {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i];
  return sum;
}

/** @param {number[]} values */
export function computeMean(values) {
  return sumSequentially(values) / values.length;
}

/**
 * Returns the minimum and maximum of `values`.
 * @param {number[]} values @returns {Point}
 */
export function computeExtent(values) {
  let minimum = Infinity;
  let maximum = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < minimum) minimum = values[i];
    if (values[i] > maximum) maximum = values[i];
  }
  return [minimum, maximum];
}
