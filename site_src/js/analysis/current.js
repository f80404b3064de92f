// The analysis and the trace file for the current state.
import { runAllSteps } from "../core/steps.js";
import { createTraceFile } from "../formats/writer.js";
import { analyzeTraces, createComparisonInput } from "../method/compare.js";
import { labelTraces } from "../state/file-slots.js";
import { getAnalyzedPair, getExtras, isComparable } from "../state/selectors.js";
import { REPEAT_SLOTS, state } from "../state/store.js";

/** @type {{traces: Trace[], analysis: Analysis} | null} */
let analysisCache = null;
/** @type {{tracing: Trace | null, repeats: Trace[], attempt: Trace | null}} */
let extraTraces = { tracing: null, repeats: [], attempt: null };

/** Returns the same object until the traces or the settings change. */
export function getCurrentAnalysis() {
  return runAllSteps(getCurrentAnalysisInSteps());
}

/** Like `getCurrentAnalysis`, but yields. The result is for the state at the first step. */
export function* getCurrentAnalysisInSteps() {
  const previousCache = analysisCache;
  const { a, b } = getAnalyzedPair();
  const { tracing } = getExtraTraces();
  const traces = [a.trace, b.trace, ...(tracing ? [tracing] : [])];
  const hasSameTraces = [0, 1, 2].every((index) => analysisCache?.traces[index] === traces[index]);
  const cachedAnalysis = hasSameTraces ? analysisCache?.analysis : undefined;
  if (cachedAnalysis?.requested === state.settings) return cachedAnalysis;
  const input = cachedAnalysis?.input ?? createComparisonInput(traces);
  const analysis = yield* analyzeTraces(input, state.settings);
  // A later call may have finished first.
  if (analysisCache === previousCache) analysisCache = { traces, analysis };
  return analysis;
}

/**
 * Returns the file that Save writes. It lists every setting, in case a default changes later.
 * @param {Pick<import("../state/store.js").Pads, "a" | "b">} [pair]
 */
export function getCurrentFile({ a, b } = state.pads) {
  const extras = Object.entries(getExtras(a)).filter(([, padTrace]) => isComparable(padTrace));
  return createTraceFile(labelTraces({ a, b, ...Object.fromEntries(extras) }), state.settings);
}

/**
 * Returns the reader's comparable traces that belong to the analyzed pair. The result and its
 * `repeats` each keep their identity until their contents change.
 */
export function getExtraTraces() {
  const extras = getExtras();
  const [tracing, attempt, ...repeatTraces] = ["forgery", "attempt", ...REPEAT_SLOTS].map((slot) =>
    extras[slot] && isComparable(extras[slot]) ? extras[slot].trace : null,
  );
  const repeats = repeatTraces.filter((trace) => trace !== null);
  if (REPEAT_SLOTS.some((_, index) => repeats[index] !== extraTraces.repeats[index]))
    extraTraces = { tracing, repeats, attempt };
  if (tracing !== extraTraces.tracing || attempt !== extraTraces.attempt)
    extraTraces = { ...extraTraces, tracing, attempt };
  return extraTraces;
}
