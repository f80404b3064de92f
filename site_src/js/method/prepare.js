// Steps 1 to 6 in order: from the samples of a trace to its channels.
import { memoizeFunction } from "../core/memoize.js";
import { computeChannels } from "./channels.js";
import { resampleByArcLength, selectRawSamples } from "./resampling.js";
import { smoothCoordinates } from "./smoothing.js";
import { applyTransform, computeFrame } from "./space.js";
import { makeTimestampsMonotonic, spreadDuplicateTimestamps } from "./timestamps.js";

export const prepareTrace = memoizeFunction(runPreparationSteps, (settings) =>
  Object.values(settings).join(),
);

/** @param {TraceArrays} trace @param {Settings} settings @returns {PreparedTrace} */
function runPreparationSteps(trace, settings) {
  let captured = makeTimestampsMonotonic(trace);
  if (settings.duplicate_times === "spread") captured = spreadDuplicateTimestamps(captured);
  const frame = computeFrame(captured, settings);
  const points =
    settings.resampling === "raw"
      ? selectRawSamples(captured)
      : resampleByArcLength(captured, settings.points);
  return { captured, frame, channels: extractChannels(points, frame, settings) };
}

/**
 * Runs steps 4 to 6 on resampled `points`.
 * @param {TraceArrays} points @param {Frame} frame @param {Settings} settings
 */
export function extractChannels(points, frame, settings) {
  const transformed = applyTransform(points, frame);
  return computeChannels(
    settings.smoothing ? smoothCoordinates(transformed) : transformed,
    frame.diagonal / frame.divisor,
  );
}
