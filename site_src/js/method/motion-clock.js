// The uniform clock on which the motion score resamples a trace.
import {
  MOTION_MAX_INTERVAL_MS,
  MOTION_MAX_POINTS,
  MOTION_MIN_INTERVAL_MS,
  MOTION_MIN_POINTS,
  MOTION_STEP_MS,
} from "../core/constants.js";
import { makeTimestampsMonotonic, spreadDuplicateTimestamps } from "./timestamps.js";

/**
 * Returns the clock of an unprocessed `trace`. It runs through pen lifts. `samples` omits repeated
 * samples, and `resampleColumn` interpolates one value per remaining sample linearly at each tick.
 * @param {TraceArrays} trace
 */
export function createMotionClock(trace) {
  const samples = spreadDuplicateTimestamps(makeTimestampsMonotonic(trace));
  const times = [0];
  for (let i = 1; i < samples.t.length; i++) {
    const interval = samples.t[i] - samples.t[i - 1];
    times.push(times[i - 1] + clampValue(interval, MOTION_MIN_INTERVAL_MS, MOTION_MAX_INTERVAL_MS));
  }
  const lastIndex = times.length - 1;
  const endTime = times[lastIndex];
  const stepCount = clampValue(
    Math.floor(endTime / MOTION_STEP_MS + 0.5),
    MOTION_MIN_POINTS - 1,
    MOTION_MAX_POINTS - 1,
  );

  /** @param {number[]} values */
  const resampleColumn = (values) => {
    let i = 0;
    return Array.from({ length: stepCount + 1 }, (_, tick) => {
      const time = (endTime * tick) / stepCount;
      while (i < lastIndex && times[i + 1] <= time) i++;
      if (i === lastIndex) return values[i];
      const slope = (values[i + 1] - values[i]) / (times[i + 1] - times[i]);
      return slope * (time - times[i]) + values[i];
    });
  };
  const durationMs = Math.max(endTime, (MOTION_MIN_POINTS - 1) * MOTION_STEP_MS);
  return { samples, resampleColumn, durationMs };
}

/** @param {number} value @param {number} minimum @param {number} maximum */
export function clampValue(value, minimum, maximum) {
  return Math.min(Math.max(value, minimum), maximum);
}
