// Step 3: resample each stroke at equal arc length, or select its raw samples.
import { MAX_RAW_POINTS, TOLERANCE } from "../core/constants.js";
import { allocatePoints } from "./allocation.js";
import {
  appendSample,
  appendValues,
  computeStepLengths,
  createEmptyArrays,
  endStroke,
  getStrokeCounts,
  getStrokeSpans,
  sumSequentially,
} from "./trace-arrays.js";

/** @param {TraceArrays} trace @param {number} pointCount */
export function resampleByArcLength(trace, pointCount) {
  const lengths = computeStepLengths(trace);
  const weights = getStrokeSpans(trace).map(([start, end]) => sumSequentially(lengths, start, end));
  return resampleStrokes(trace, allocatePoints(pointCount, weights), lengths);
}

/**
 * Returns counts[k] equidistant points on stroke k, including its first and last samples.
 * @param {TraceArrays} trace @param {number[]} counts
 */
export function resampleStrokes(trace, counts, lengths = computeStepLengths(trace)) {
  const points = createEmptyArrays();
  getStrokeSpans(trace).forEach(([start, end], k) => {
    const length = sumSequentially(lengths, start, end);
    const stepCount = counts[k] - 1;
    appendSample(points, trace, start);
    // `cumulativeLength` is the length of the stroke up to the sample before `after`.
    for (let i = 1, after = start + 1, cumulativeLength = 0; i < stepCount; i++) {
      if (length === 0) {
        appendInterpolated(points, trace, start, end - 1, i / stepCount);
        continue;
      }
      const target = (length * i) / stepCount;
      while (cumulativeLength + lengths[after] < target - TOLERANCE * length)
        cumulativeLength += lengths[after++];
      const fraction = Math.min((target - cumulativeLength) / lengths[after], 1);
      appendInterpolated(points, trace, after - 1, after, fraction);
    }
    appendSample(points, trace, end - 1);
    endStroke(points);
  });
  return points;
}

/** @param {TraceArrays} points @param {TraceArrays} trace @param {number} i @param {number} j @param {number} fraction */
function appendInterpolated(points, { x, y, t, pressure }, i, j, fraction) {
  /** @param {number[]} column */
  const interpolateColumn = (column) => column[i] + (column[j] - column[i]) * fraction;
  appendValues(
    points,
    interpolateColumn(x),
    interpolateColumn(y),
    interpolateColumn(t),
    interpolateColumn(pressure),
  );
}

/**
 * Returns the samples, with single-sample strokes doubled, decimated to MAX_RAW_POINTS.
 * @param {TraceArrays} trace
 */
export function selectRawSamples(trace) {
  let counts = getStrokeCounts(trace).map((count) => Math.max(count, 2));
  if (sumSequentially(counts) > MAX_RAW_POINTS)
    counts = allocatePoints(
      MAX_RAW_POINTS,
      counts.map((count) => count - 2),
    );
  const points = createEmptyArrays();
  getStrokeSpans(trace).forEach(([start, end], k) => {
    for (let i = 0; i < counts[k]; i++) {
      const offset = Math.floor((i * (end - start - 1)) / (counts[k] - 1) + 0.5);
      appendSample(points, trace, start + offset);
    }
    endStroke(points);
  });
  return points;
}
