// The trace on a pad, and the edits that produce a new one. Values are never mutated.

/**
 * `collect` stores these keys in localStorage.
 * @typedef {object} PadTrace
 * @property {Trace} trace
 * @property {Point} [size] the pad's size at the first stroke; undefined unless drawn on a pad
 * @property {boolean} [coalesced] whether any sample came from a coalesced event
 * @property {Input[]} [inputs] the input type of each stroke; undefined unless they differ
 * @property {boolean} [mayBePalm] whether every stroke is a touch that was a tap or was cancelled
 */

/**
 * Returns a copy of `padTrace` with `stroke` appended. Mixed input types give the input "unknown".
 * @param {PadTrace | null} padTrace null to start a new trace
 * @param {Stroke} stroke @param {Input} input the input type of `stroke`
 * @returns {PadTrace}
 */
export function appendStroke(padTrace, stroke, input) {
  if (!padTrace) return { trace: { input, strokes: [stroke] } };
  const strokes = [...padTrace.trace.strokes, stroke];
  return replaceStrokes(padTrace, strokes, [...getStrokeInputs(padTrace), input]);
}

/**
 * Returns a copy of `padTrace` without its last stroke, or null if that is its only stroke.
 * @param {PadTrace} padTrace
 */
export function removeLastStroke(padTrace) {
  const strokes = padTrace.trace.strokes.slice(0, -1);
  if (!strokes.length) return null;
  return replaceStrokes(padTrace, strokes, getStrokeInputs(padTrace).slice(0, -1));
}

/** @param {PadTrace} padTrace */
function getStrokeInputs({ trace, inputs }) {
  return inputs ?? trace.strokes.map(() => trace.input);
}

/** @param {PadTrace} padTrace @param {Stroke[]} strokes @param {Input[]} inputs @returns {PadTrace} */
function replaceStrokes(padTrace, strokes, inputs) {
  const isMixed = new Set(inputs).size > 1;
  return {
    ...padTrace,
    trace: { ...padTrace.trace, input: isMixed ? "unknown" : inputs[0], strokes },
    inputs: isMixed ? inputs : undefined,
  };
}
