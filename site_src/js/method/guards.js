// Step 9: the two cases in which a requested weight is overridden.
import { hasVaryingPressure } from "../core/trace.js";

/**
 * Returns whether the trace comes from a pen that measured pressure.
 * @param {Trace} trace
 */
export function hasPenPressure({ input, strokes }) {
  return input === "pen" && hasVaryingPressure(strokes);
}

/**
 * Returns whether all traces have pen pressure, with its range known in all or in none.
 * @param {ComparisonInput} input
 */
export function hasComparablePressure({ traces, pressureFlags }) {
  const scales = new Set(traces.map((trace) => !!trace.uncalibrated_pressure));
  return scales.size === 1 && !pressureFlags.includes(false);
}

/** @param {Settings} settings @param {ComparisonInput} input */
export function applyWeightGuards(settings, input) {
  const applied = { ...settings };
  const adjustments = [];
  if (applied.pressure > 0 && !hasComparablePressure(input)) {
    applied.pressure = 0;
    adjustments.push("pressure-unsupported");
  }
  if (applied.direction === 0 && applied.speed === 0 && applied.pressure === 0) {
    applied.direction = 1;
    adjustments.push("no-varying-weight");
  }
  return { applied, adjustments };
}
