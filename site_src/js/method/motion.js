// The motion score: the distance of a questioned trace from several references by one writer.
import {
  MOTION_DURATION_EXPONENT,
  MOTION_MIN_REFERENCES,
  MOTION_MIN_SPREAD,
  MOTION_REPLAY_MAX_DISTANCE,
  MOTION_REPLAY_SPREAD_FRACTION,
} from "../core/constants.js";
import { describeValue, InputError } from "../core/errors.js";
import { memoizeFunction } from "../core/memoize.js";
import { runAllSteps } from "../core/steps.js";
import { isObject, validateTraces } from "../core/validation.js";
import { createComparableArrays } from "./compare.js";
import { computeMotionDistance } from "./motion-distance.js";
import { createMotionSeries } from "./motion-features.js";
import { computeMean, createTraceArrays, sumSequentially } from "./trace-arrays.js";

const getMotionSeries = memoizeFunction((/** @type {Trace} */ trace) => ({
  ...createMotionSeries(createTraceArrays(trace)),
  distances: new WeakMap([[trace, 0]]),
}));

/**
 * Scores `questioned` against two or more `references`, using only x, y and time. Throws InputError
 * for too few references or an invalid trace, numbering `questioned` after the references.
 * @param {Trace[]} references @param {Trace} questioned @returns {MotionResult}
 */
export function compareToReferences(references, questioned) {
  if (!Array.isArray(references))
    throw new InputError("bad-references", { actual: describeValue(references) });
  const count = references.length;
  if (count < MOTION_MIN_REFERENCES)
    throw new InputError("few-references", { count, minimum: MOTION_MIN_REFERENCES });
  if (!isObject(questioned))
    throw new InputError("bad-questioned", { actual: describeValue(questioned) });
  // Validation returns new objects, so a caller that mutates its traces never hits the cache.
  const traces = validateTraces([...references, questioned]);
  traces.forEach(createComparableArrays);
  return runAllSteps(computeMotionResult(traces.slice(0, count), traces[count]));
}

/**
 * Like `compareToReferences`, for at least MOTION_MIN_REFERENCES validated traces. Yields during each
 * alignment. Features and distances are cached by trace identity, so traces must not be mutated.
 * @param {Trace[]} references @param {Trace} questioned
 * @returns {Generator<undefined, MotionResult>}
 */
export function* computeMotionResult(references, questioned) {
  const referenceDistances = yield* computeReferenceDistances(references);
  const distances = yield* computeDistances(questioned, references);

  const pairCount = references.length * (references.length - 1);
  const spread = Math.max(
    sumSequentially(referenceDistances.flat()) / pairCount,
    MOTION_MIN_SPREAD,
  );
  const minDistance = Math.min(...distances);
  const normalised = (minDistance + computeMean(distances)) / 2 / Math.sqrt(spread);
  /** @param {Trace} trace */
  const getDuration = (trace) => getMotionSeries(trace).durationMs;
  const durationRatio = getDuration(questioned) / computeMean(references.map(getDuration));
  return {
    score: normalised * durationRatio ** MOTION_DURATION_EXPONENT,
    distances,
    reference_distances: referenceDistances,
    duration_ratio: durationRatio,
    is_replay:
      minDistance < Math.min(MOTION_REPLAY_SPREAD_FRACTION * spread, MOTION_REPLAY_MAX_DISTANCE),
  };
}

/**
 * Returns the matrix of distances among `references`.
 * @param {Trace[]} references
 */
export function* computeReferenceDistances(references) {
  const rows = [];
  for (const reference of references) rows.push(yield* computeDistances(reference, references));
  return rows;
}

/**
 * Returns the distance from `trace` to each of `others`, aligning only the uncached pairs.
 * @param {Trace} trace @param {Trace[]} others @returns {Generator<undefined, number[]>}
 */
function* computeDistances(trace, others) {
  const series = getMotionSeries(trace);
  const distances = [];
  for (const other of others) {
    const otherSeries = getMotionSeries(other);
    const distance =
      series.distances.get(other) ??
      (yield* computeMotionDistance(series.features, otherSeries.features));
    series.distances.set(other, distance);
    otherSeries.distances.set(trace, distance);
    distances.push(distance);
  }
  return distances;
}
