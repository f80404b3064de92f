// Compares any trace with A under the unrestricted shape alignment that the finding uses.
import { createComparisonInput, preparePairing } from "../method/compare.js";
import { computeFinding, scoreUnrestrictedShape } from "../method/finding.js";
import { mergeSettings } from "../method/score.js";
import { sumSequentially } from "../method/trace-arrays.js";
import { getReferenceCorpus, rankValue } from "./distributions.js";

/** @typedef {ReturnType<typeof computeComparison>} Comparison */

/** @type {WeakMap<Analysis, Map<Trace, Comparison>>} */
const comparisonCache = new WeakMap();

/**
 * Returns the pairing, shape path and finding of A against `trace`, cached for `analysis`.
 * @param {Analysis} analysis @param {Trace} trace
 */
export function compareWithA(analysis, trace) {
  const comparisons = comparisonCache.get(analysis) ?? new Map();
  comparisonCache.set(analysis, comparisons);
  if (!comparisons.has(trace)) comparisons.set(trace, computeComparison(analysis, trace));
  return /** @type {Comparison} */ (comparisons.get(trace));
}

/** @param {Analysis} analysis @param {Trace} trace */
function computeComparison({ input, requested }, trace) {
  const { pairing } = preparePairing(
    createComparisonInput([input.traces[0], trace]),
    mergeSettings(requested, { window: null, stroke_constraint: false }),
  );
  const shape = scoreUnrestrictedShape(pairing);
  return { pairing, path: shape.path, finding: computeFinding(pairing, shape) };
}

/**
 * Returns, for each point of A, the mean of the other trace's `values` that `path` pairs it with.
 * @param {WarpingPath} path @param {number[]} values
 */
export function alignValues(path, values) {
  /** @type {number[][]} */
  const matches = [];
  for (const [i, j] of path) {
    matches[i] ??= [];
    matches[i].push(values[j]);
  }
  return matches.map((matched) => sumSequentially(matched) / matched.length);
}

/**
 * Returns whether the pace gap of a finding measures the hand rather than the clock or the settings.
 * @param {{code: string}} finding
 */
export function hasMeasurablePace({ code }) {
  return code !== "timing-unscored" && code !== "few-points";
}

/**
 * Returns the `pace` entry of the binding context: the pace gap's rank among real signatures.
 * @param {Analysis} analysis
 */
export function getPaceContext({ input, report }) {
  const { key, pace } = getReferenceCorpus(input.traces[0]);
  return { corpus: key, ...rankValue(pace, report.finding.pace_percent) };
}
