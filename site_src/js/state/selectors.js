// Read-only queries on the store.
import { memoizeFunction } from "../core/memoize.js";
import { createTraceArrays, hasLength } from "../method/trace-arrays.js";
import { EXAMPLE_PAIR, state } from "./store.js";

/** @typedef {import("./store.js").PadTrace} PadTrace */
/** @typedef {import("./store.js").PadName} PadName */

/** @type {import("./store.js").Extras} */
const NO_EXTRAS = {};

const hasTraceLength = memoizeFunction((/** @type {Trace} */ trace) =>
  hasLength(createTraceArrays(trace)),
);

/**
 * Returns whether `padTrace` holds a trace of non-zero length.
 * @param {PadTrace | null | undefined} padTrace
 */
export function isComparable(padTrace) {
  return !!padTrace && hasTraceLength(padTrace.trace);
}

export function hasComparablePair() {
  return isComparable(state.pads.a) && isComparable(state.pads.b);
}

/** Returns what the essay analyzes: pads A and B if both are comparable, otherwise the example. */
export function getAnalyzedPair() {
  const isAnalyzed = state.pads.source !== "own" || hasComparablePair();
  return isAnalyzed ? /** @type {typeof EXAMPLE_PAIR} */ (state.pads) : EXAMPLE_PAIR;
}

/** Returns the further traces that belong to `a`. @param {PadTrace | null} [a] */
export function getExtras(a = getAnalyzedPair().a) {
  return (a && state.pads.extras.get(a.trace.strokes[0])) ?? NO_EXTRAS;
}

/** Returns the key in Extras that the pad `name` displays. @param {PadName} name */
export function getSlot(name) {
  return name === "repeat" ? state.repeatSlot : name;
}

/** @param {PadName} name */
export function getPadTrace(name) {
  return (name === "a" || name === "b" ? state.pads[name] : getExtras()[getSlot(name)]) ?? null;
}
