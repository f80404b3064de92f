import { exceedsClampLimit } from "../method/channels.js";

/**
 * Returns whether the report's remedy is for A, B or the probe, and whether it is for the tracing.
 * @param {Analysis} analysis
 */
export function findRemedyTargets({ pairings: { b, probe, third }, report: { remedy } }) {
  return {
    pair: !!remedy && [b.a, b.b, probe.b].some(exceedsClampLimit),
    tracing: !!remedy && !!third && exceedsClampLimit(third.b),
  };
}
