// The motion score's eight features: position and its first three derivatives.
import {
  EPSILON,
  MIN_STEP_LENGTH,
  MOTION_SMOOTHING_KERNEL,
  MOTION_SPEED_OFFSET_FRACTION,
} from "../core/constants.js";
import { clampValue, createMotionClock } from "./motion-clock.js";
import { computeExtent, computeMean, computeNorm } from "./trace-arrays.js";

/** @typedef {number[][]} VectorSeries two components, each with one value per tick */

export const MOTION_FEATURE_COUNT = 8;

/**
 * Returns the features and duration of an unprocessed `trace`. For each tick in turn, `features`
 * holds x, y, their velocities, their accelerations, and jerk along and across the path.
 * @param {TraceArrays} trace
 */
export function createMotionSeries(trace) {
  const { samples, resampleColumn, durationMs } = createMotionClock(trace);
  const ranges = [trace.x, trace.y].map(computeExtent).map(([low, high]) => high - low);
  const size = Math.max(...ranges, MIN_STEP_LENGTH);
  const position = [samples.x, samples.y].map((values) =>
    smoothValues(resampleColumn(values.map((value) => (value - values[0]) / size))),
  );
  const velocity = position.map(computeGradient);
  const acceleration = velocity.map(computeGradient);
  const jerk = projectOntoPath(acceleration.map(computeGradient), velocity);
  const columns = [position, velocity, acceleration, jerk].flatMap(standardiseVector);
  const features = new Float64Array(columns[0].length * MOTION_FEATURE_COUNT);
  columns.forEach((values, k) => {
    for (let i = 0; i < values.length; i++) features[i * MOTION_FEATURE_COUNT + k] = values[i];
  });
  return { features, durationMs };
}

/** @param {number[]} values */
function smoothValues(values) {
  const radius = MOTION_SMOOTHING_KERNEL.length >> 1;
  return values.map((_, i) =>
    MOTION_SMOOTHING_KERNEL.reduce(
      (sum, weight, offset) =>
        sum + weight * values[clampValue(i + offset - radius, 0, values.length - 1)],
      0,
    ),
  );
}

/**
 * Returns central differences, and one-sided differences at both ends.
 * @param {number[]} values
 */
function computeGradient(values) {
  return values.map((_, i) => {
    const before = Math.max(i - 1, 0);
    const after = Math.min(i + 1, values.length - 1);
    return (values[after] - values[before]) / (after - before);
  });
}

/**
 * Returns the components of a vector along and across the velocity. Both tend to 0 at rest.
 * @param {VectorSeries} vector @param {VectorSeries} velocity
 */
function projectOntoPath([x, y], [vx, vy]) {
  const speeds = vx.map((_, i) => computeNorm(vx[i], vy[i]));
  const offset = MOTION_SPEED_OFFSET_FRACTION * computeMean(speeds) + MIN_STEP_LENGTH;
  return [
    speeds.map((speed, i) => (x[i] * vx[i] + y[i] * vy[i]) / (speed + offset)),
    speeds.map((speed, i) => (y[i] * vx[i] - x[i] * vy[i]) / (speed + offset)),
  ];
}

/**
 * Centres both components, and divides each by the mean of its own and their pooled deviation.
 * A plain z-score would amplify the noise across a straight line to the size of the signal.
 * @param {VectorSeries} vector
 */
function standardiseVector(vector) {
  const centred = vector.map((values) => {
    const mean = computeMean(values);
    return values.map((value) => value - mean);
  });
  const variances = centred.map((values) => computeMean(values.map((value) => value * value)));
  const pooledDeviation = Math.sqrt(computeMean(variances));
  return centred.map((values, k) => {
    const divisor = Math.max((Math.sqrt(variances[k]) + pooledDeviation) / 2, EPSILON);
    return values.map((value) => value / divisor);
  });
}
