// The traces that the essay shows besides A and B: the reader's, or else the example's.
import { EXAMPLE_EXTRAS, EXAMPLE_TRACES } from "../core/page-data.js";
import { getExtraTraces } from "./current.js";

/**
 * Returns the references (A, B and the repeats), the tracing and the attempt. While the example is
 * shown, its synthetic traces stand in for those that the reader has not drawn.
 * @param {Analysis} analysis
 */
export function getEssayTraces({ input: { traces } }) {
  const { repeats, tracing, attempt } = getExtraTraces();
  const fallback = traces[0] === EXAMPLE_TRACES[0] ? EXAMPLE_EXTRAS : null;
  return {
    references: [...traces.slice(0, 2), ...(repeats.length ? repeats : (fallback?.repeats ?? []))],
    tracing: tracing ?? fallback?.tracing,
    attempt: attempt ?? fallback?.attempt,
  };
}

/**
 * Returns the options of a view that uses these of the reader's traces, through `getEssayTraces`.
 * @param {("tracing" | "repeats" | "attempt")[]} roles
 */
export function dependOnTraces(...roles) {
  return { getDependencies: () => roles.map((role) => getExtraTraces()[role]) };
}

/**
 * Returns the key of the label of the tracing or attempt `trace`, which says if it is synthetic.
 * @param {"tracing" | "attempt"} role @param {Trace} trace
 */
export function getLabelKey(role, trace) {
  return trace === EXAMPLE_EXTRAS?.[role] ? `synthetic_${role}` : role;
}
