// Ranks the tracing against B on the numbers that the forgery section prints.
import { SHAPE_WEIGHTS } from "../core/constants.js";
import { formatValue } from "../core/placeholders.js";
import { overrideSettings, scorePairing } from "../method/score.js";
import { computeTimingStatistics } from "../method/timestamps.js";
import { createTraceArrays } from "../method/trace-arrays.js";
import { compareWithA, hasMeasurablePace } from "./pace.js";

/**
 * Returns the `forgery` entry of the binding context.
 * @param {Analysis} analysis @param {Trace} tracing
 */
export function rankTracing(analysis, tracing) {
  const { finding: repeat } = analysis.report;
  const { finding, pairing } = compareWithA(analysis, tracing);
  const { window, stroke_constraint } = analysis.requested;
  const shapeScores = [
    scorePairing(overrideSettings(pairing, { ...SHAPE_WEIGHTS, window, stroke_constraint })).score,
    analysis.report.scores.shape.b.score,
  ];
  // If either has no path, both are scored without constraints, so that they stay comparable.
  const isRelaxed = shapeScores.includes(null);
  const [tracingShape, repeatShape] = /** @type {Point} */ (
    isRelaxed ? [finding.shape, repeat.shape] : shapeScores
  );
  const { duration_ms } = computeTimingStatistics(createTraceArrays(tracing));
  const isTimed = hasMeasurablePace(repeat) && hasMeasurablePace(finding);
  return {
    finding,
    duration_ms,
    shapes: { tracing: tracingShape, b: repeatShape },
    is_relaxed: isRelaxed,
    shape: rankPrinted(tracingShape, repeatShape, "3"),
    pace: isTimed ? rankPrinted(finding.pace_percent, repeat.pace_percent, "0") : "unmeasured",
    inputs_differ: new Set([tracing.input, analysis.input.traces[0].input, "unknown"]).size > 2,
  };
}

/**
 * Compares two values as they are printed, so that equal digits are never ranked apart.
 * @param {number} tracingValue @param {number} repeatValue @param {string} format
 */
function rankPrinted(tracingValue, repeatValue, format) {
  if (formatValue(tracingValue, format) === formatValue(repeatValue, format)) return "level";
  return tracingValue < repeatValue ? "closer" : "further";
}
