// Step 7: the probe, which has the path of A and a constant speed in each stroke.
import { extractChannels } from "./prepare.js";
import { resampleStrokes } from "./resampling.js";
import { getStrokeCounts, getStrokeSpans } from "./trace-arrays.js";

/** @param {PreparedTrace} a @param {Settings} settings */
export function createProbe(a, settings) {
  // With arc-length resampling these equal the points of A, so only speed can differ.
  const points = resampleStrokes(a.captured, getStrokeCounts(a.channels.points));
  const { t } = points;
  for (const [start, end] of getStrokeSpans(points)) {
    const [startTime, endTime] = [t[start], t[end - 1]];
    for (let i = start; i < end; i++)
      t[i] = startTime + ((endTime - startTime) * (i - start)) / (end - start - 1);
  }
  return extractChannels(points, a.frame, settings);
}
