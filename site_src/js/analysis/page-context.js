import { hasCustomLabel } from "../state/file-slots.js";
import {
  getAnalyzedPair,
  getPadTrace,
  hasComparablePair,
  isComparable,
} from "../state/selectors.js";
import { state } from "../state/store.js";
import { getExtraTraces } from "./current.js";

/** @typedef {import("../state/store.js").PadTrace} PadTrace */
/** @typedef {import("../state/store.js").PadName} PadName */

/** Returns the `page` entry of the binding context: the traces' source and the drawing progress. */
export function getPageContext() {
  const { pads, activePad } = state;
  const { source, a, b } = getAnalyzedPair();
  const unfinished = getMissingStrokes(activePad);
  const isPairUnfinished = unfinished && (activePad === "a" || activePad === "b");
  const repeatCount = getExtraTraces().repeats.length;
  /** @param {PadName} name */
  const getStage = (name) => {
    if (unfinished && activePad === name) return "unfinished";
    const padTrace = getPadTrace(name);
    if (padTrace) return isComparable(padTrace) ? "scored" : "dots";
    return name === "repeat" && repeatCount ? "scored" : "blank";
  };
  return {
    source,
    pads: pads.source,
    stage: isPairUnfinished ? "unfinished" : getPairStage(),
    tracing: getStage("forgery"),
    repeat: getStage("repeat"),
    attempt: getStage("attempt"),
    repeat_count: repeatCount,
    unfinished,
    may_be_unfinished: !isPairUnfinished && getMissingStrokes(pads.lastSide) ? pads.lastSide : null,
    labels: { a: getCustomLabel(pads.a), b: getCustomLabel(pads.b) },
    coalesced: { a: getCoalescingCode(a), b: getCoalescingCode(b) },
    undo: pads.source === "specimen" ? "load" : null,
  };
}

/**
 * Returns the stroke counts of pad `name` if it has fewer strokes than the trace that it repeats.
 * @param {PadName | null | undefined} name
 */
function getMissingStrokes(name) {
  if (!name) return null;
  const { a, b } = name === "a" || name === "b" ? state.pads : getAnalyzedPair();
  const [strokes, expected] = [getPadTrace(name), name === "a" ? b : a].map(
    (padTrace) => padTrace?.trace.strokes.length ?? 0,
  );
  return strokes && strokes < expected ? { pad: name.toUpperCase(), strokes, expected } : null;
}

function getPairStage() {
  const { a, b } = state.pads;
  if (hasComparablePair()) return "scored";
  if (a && !isComparable(a)) return "dots-a";
  if (b && !isComparable(b)) return "dots-b";
  if (a || b) return a ? "needs-b" : "needs-a";
  return "blank";
}

/** @param {PadTrace | null} padTrace */
function getCustomLabel(padTrace) {
  return padTrace && hasCustomLabel(padTrace.trace) ? String(padTrace.trace.label) : "";
}

/** @param {PadTrace} padTrace */
function getCoalescingCode({ size, coalesced }) {
  if (!size) return "unknown";
  return coalesced ? "yes" : "no";
}
