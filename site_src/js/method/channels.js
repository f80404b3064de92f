// Step 6: compute the channels at each point from the step that ends there.
import {
  DUPLICATE_TIME_THRESHOLD_MS,
  MAX_CLAMPED_STEP_FRACTION,
  TIME_FLOOR_MS,
  TOLERANCE,
} from "../core/constants.js";
import { computeNorm, getStrokeSpans } from "./trace-arrays.js";

/** @param {TraceArrays} points @param {number} diagonal */
export function computeChannels(points, diagonal) {
  const { x, y, t, pressure } = points;
  /** @type {Channels} */
  const channels = {
    points,
    cos: [],
    sin: [],
    speed: [],
    lift: [],
    pressure,
    movingStepCount: 0,
    clampedStepCount: 0,
  };
  for (const [start, end] of getStrokeSpans(points)) {
    for (let i = start; i < end; i++) {
      // A stroke's first point has no incoming step, so it uses the second point's.
      const stepEnd = Math.max(i, start + 1);
      const dx = x[stepEnd] - x[stepEnd - 1];
      const dy = y[stepEnd] - y[stepEnd - 1];
      const dt = t[stepEnd] - t[stepEnd - 1];
      const length = computeNorm(dx, dy);
      const isMoving = length > TOLERANCE * diagonal;
      channels.cos.push(isMoving ? dx / length : 0);
      channels.sin.push(isMoving ? dy / length : 0);
      channels.speed.push(isMoving ? (1000 * length) / Math.max(dt, TIME_FLOOR_MS) : 0);
      channels.lift.push(i === start ? 1 : 0);
      if (isMoving && i > start) {
        channels.movingStepCount++;
        if (dt < DUPLICATE_TIME_THRESHOLD_MS) channels.clampedStepCount++;
      }
    }
  }
  return channels;
}

/**
 * Returns whether so many step durations were clamped that speed is unreliable.
 * @param {Channels} channels
 */
export function exceedsClampLimit({ clampedStepCount, movingStepCount }) {
  return clampedStepCount > MAX_CLAMPED_STEP_FRACTION * movingStepCount;
}

/**
 * Returns the acceleration at each point. It is plotted but not scored: jitter dominates it.
 * @param {Channels} channels
 */
export function computeAcceleration({ speed, lift, points: { t } }) {
  return speed.map((value, i) =>
    lift[i] ? 0 : (1000 * (value - speed[i - 1])) / Math.max(t[i] - t[i - 1], TIME_FLOOR_MS),
  );
}
