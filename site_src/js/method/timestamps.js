// Step 1: make timestamps monotonic from 0, and optionally spread duplicates.
import { DUPLICATE_TIME_THRESHOLD_MS } from "../core/constants.js";
import { appendSample, createEmptyArrays, endStroke, getStrokeSpans } from "./trace-arrays.js";

/** @param {TraceArrays} trace @returns {TraceArrays} */
export function makeTimestampsMonotonic(trace) {
  const t = [0];
  for (let i = 1; i < trace.t.length; i++) t.push(Math.max(t[i - 1], trace.t[i] - trace.t[0]));
  return { ...trace, t };
}

/** @param {TraceArrays} trace */
export function computeTimingStatistics(trace) {
  const { t } = makeTimestampsMonotonic(trace);
  let [drawingMs, duplicates, backward] = [0, 0, 0];
  for (const [start, end] of getStrokeSpans(trace)) {
    drawingMs += t[end - 1] - t[start];
    for (let i = start; i < end; i++) {
      if (trace.t[i] - trace.t[0] < t[i]) backward++;
      if (i > start && t[i] - t[i - 1] < DUPLICATE_TIME_THRESHOLD_MS) duplicates++;
    }
  }
  const stepCount = t.length - (trace.bounds.length - 1);
  return {
    duration_ms: t[t.length - 1],
    drawing_ms: drawingMs,
    rate_hz: drawingMs >= DUPLICATE_TIME_THRESHOLD_MS ? (1000 * stepCount) / drawingMs : null,
    backward,
    duplicates,
  };
}

/** @param {TraceArrays} trace */
export function spreadDuplicateTimestamps(trace) {
  const { x, y, t } = trace;
  const kept = createEmptyArrays();
  for (const [start, end] of getStrokeSpans(trace)) {
    const strokeStart = kept.t.length;
    for (let i = start, last = start; i < end; i++) {
      const isRepeated =
        x[i] === x[last] && y[i] === y[last] && t[i] - t[last] < DUPLICATE_TIME_THRESHOLD_MS;
      if (i > start && isRepeated) continue;
      appendSample(kept, trace, i);
      last = i;
    }
    spreadStrokeTimestamps(kept.t, strokeStart);
    endStroke(kept);
  }
  return kept;
}

/**
 * Spaces each run of duplicates in `t` evenly over the interval since the previous run, in place.
 * @param {number[]} t @param {number} strokeStart
 */
function spreadStrokeTimestamps(t, strokeStart) {
  /** @param {number} start */
  const findRunEnd = (start) => {
    let end = start + 1;
    while (end < t.length && t[end] - t[start] < DUPLICATE_TIME_THRESHOLD_MS) end++;
    return end;
  };
  const secondRunStart = findRunEnd(strokeStart);
  if (secondRunStart === t.length) return;
  let previousEnd =
    t[secondRunStart - 1] - (t[findRunEnd(secondRunStart) - 1] - t[secondRunStart - 1]);
  for (let start = strokeStart; start < t.length; ) {
    const end = findRunEnd(start);
    const count = end - start;
    for (let j = 1; j < count; j++)
      t[start + j - 1] = previousEnd + ((t[end - 1] - previousEnd) * j) / count;
    previousEnd = t[end - 1];
    start = end;
  }
}
