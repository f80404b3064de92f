// The store of pad contents and settings. Everything on the page is derived from it.
import { EXAMPLE_TRACES, INITIAL_SETTINGS } from "../core/page-data.js";

/** @typedef {import("../capture/pad-trace.js").PadTrace} PadTrace */
/** @typedef {"a" | "b" | "forgery" | "repeat" | "attempt"} PadName */

/**
 * The traces that are compared with one A, by slot: "forgery", "attempt" and REPEAT_SLOTS.
 * @typedef {Record<string, PadTrace | null | undefined>} Extras
 */

/**
 * @typedef {object} Pads
 * @property {"example" | "specimen" | "own"} source
 * @property {PadTrace | null} a
 * @property {PadTrace | null} b
 * @property {Map<Stroke, Extras>} extras keyed by the first stroke of the A that they belong to.
 *   That stroke survives adding and removing later strokes, and no other trace contains it.
 * @property {"a" | "b"} [lastSide] which of the two pads was drawn on last
 */

/**
 * @typedef {object} State
 * @property {Pads} pads
 * @property {Settings} settings
 * @property {PadName | null} activePad the pad that was drawn on within the idle timeout
 * @property {string} repeatSlot the slot that the repeat pad displays
 */

export const REPEAT_SLOTS = ["repeat1", "repeat2", "repeat3"];

/** @type {{source: Pads["source"], a: PadTrace, b: PadTrace}} */
export const EXAMPLE_PAIR = {
  source: "example",
  a: { trace: EXAMPLE_TRACES[0] },
  b: { trace: EXAMPLE_TRACES[1] },
};

/** @type {State} */
export const state = {
  pads: { ...EXAMPLE_PAIR, extras: new Map() },
  settings: INITIAL_SETTINGS,
  activePad: null,
  repeatSlot: REPEAT_SLOTS[0],
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener called synchronously after each `updateState` */
export function subscribeToState(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} changes */
export function updateState(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}
