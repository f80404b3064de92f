// Maps between the labels of a trace file and the slots of the pads.
import { REPEAT_SLOTS } from "./store.js";

/** The label of each slot, in the order in which Save writes them. @type {Record<string, string>} */
const LABELS_BY_SLOT = {
  a: "A",
  b: "B",
  forgery: "tracing",
  ...Object.fromEntries(REPEAT_SLOTS.map((slot) => [slot, "repeat"])),
  attempt: "attempt",
};

/** Returns whether `trace` has a label that does not name a pad. @param {Trace} trace */
export function hasCustomLabel({ label }) {
  return label !== undefined && !Object.values(LABELS_BY_SLOT).includes(label);
}

/**
 * Returns the traces of `padTraces`, each with its custom label or else that of its slot.
 * @param {import("./store.js").Extras} padTraces by slot @returns {Trace[]}
 */
export function labelTraces(padTraces) {
  return Object.entries(LABELS_BY_SLOT).flatMap(([slot, label]) => {
    const trace = padTraces[slot]?.trace;
    if (!trace) return [];
    return { ...trace, label: hasCustomLabel(trace) ? trace.label : label };
  });
}

/**
 * Assigns `traces` to slots by label. Traces with other labels fill A and B in order, if those are
 * free. A trace that has no free slot is omitted.
 * @param {Trace[]} traces @returns {Record<string, {trace: Trace}>}
 */
export function assignSlots(traces) {
  const remaining = new Set(traces);
  /** @type {Record<string, {trace: Trace}>} */
  const slots = {};
  /** @param {string} slot @param {(trace: Trace) => boolean} isEligible */
  const fillSlot = (slot, isEligible) => {
    const trace = [...remaining].find(isEligible);
    if (slots[slot] || !trace) return;
    slots[slot] = { trace };
    remaining.delete(trace);
  };
  for (const [slot, label] of Object.entries(LABELS_BY_SLOT))
    fillSlot(slot, (trace) => trace.label === label);
  const spareB = [...remaining].find((trace) => trace.label === "B");
  // Two traces that are both labelled B keep their order.
  if (spareB && !slots.a) {
    slots.a = slots.b;
    slots.b = { trace: spareB };
  }
  for (const slot of ["a", "b"])
    fillSlot(slot, (trace) => (trace.label ?? "A") === "A" || hasCustomLabel(trace));
  return slots;
}
