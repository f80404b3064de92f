// User actions that change the pads or the settings. Each change of the pads is one history step.

import { interruptDrawing } from "../capture/pad.js";
import { removeLastStroke } from "../capture/pad-trace.js";
import { mergeSettings } from "../method/score.js";
import { EditHistory } from "./history.js";
import { getAnalyzedPair, getExtras, getPadTrace, getSlot } from "./selectors.js";
import { EXAMPLE_PAIR, REPEAT_SLOTS, state, updateState } from "./store.js";

/** @typedef {import("./store.js").Pads} Pads */
/** @typedef {import("./store.js").PadTrace} PadTrace */
/** @typedef {import("./store.js").PadName} PadName */
/** @typedef {import("./store.js").Extras} Extras */

/** @type {Pick<Pads, "source" | "a" | "b">} */
const EMPTY_PAIR = { source: "own", a: null, b: null };

/**
 * An entry's `activePad` and `repeatSlot` locate its edit, so undo and redo both apply them.
 * @type {EditHistory<Partial<typeof state>>}
 */
export const editHistory = new EditHistory(
  (entry) => ({ ...entry, pads: state.pads, ...(entry.settings && { settings: state.settings }) }),
  updateState,
);

/** @param {SettingChanges} changes */
export function changeSettings(changes) {
  updateState({ settings: mergeSettings(state.settings, changes) });
}

/**
 * Displays `padTrace` on the pad `name`. Editing A or B removes an example or specimen from both.
 * @param {PadName} name @param {PadTrace | null} padTrace
 */
export function setPadTrace(name, padTrace) {
  const { pads, repeatSlot } = state;
  const changes =
    name === "a" || name === "b"
      ? { ...getOwnPair(), [name]: padTrace, lastSide: name }
      : { extras: mergeExtras(getAnalyzedPair().a, { [getSlot(name)]: padTrace }) };
  editHistory.commit({
    pads: { ...pads, ...changes },
    activePad: padTrace && name,
    ...(name === "repeat" && { repeatSlot }),
  });
}

/** @param {PadName} name */
export function undoStroke(name) {
  interruptDrawing();
  const padTrace = getPadTrace(name);
  if (padTrace?.size) setPadTrace(name, removeLastStroke(padTrace));
}

/** @param {PadName} name */
export function clearPad(name) {
  interruptDrawing();
  if (getPadTrace(name)) setPadTrace(name, null);
}

/** @param {string} repeatSlot one of REPEAT_SLOTS */
export function selectRepeat(repeatSlot) {
  interruptDrawing();
  updateState({ repeatSlot, activePad: null });
}

/** Returns the first empty repeat slot, unless the repeat pad is blank or every slot is filled. */
export function findNextRepeatSlot() {
  return getPadTrace("repeat") && REPEAT_SLOTS.find((slot) => !getExtras()[slot]);
}

export function loadExample() {
  loadPair(EXAMPLE_PAIR);
}

/** @param {Trace[]} pair two synthetic fixture traces */
export function loadSpecimen([a, b]) {
  loadPair({ source: "specimen", a: { trace: a }, b: { trace: b } });
}

/**
 * Loads opened traces and their settings. An A replaces the pair, except that a lone A joins an
 * incomplete pair in its empty pad. Without an A, the traces join the reader's current pair.
 * @param {Record<string, PadTrace>} slots the result of `assignSlots`
 * @param {SettingChanges} settings
 */
export function loadSlots({ a, b, ...extras }, settings) {
  interruptDrawing();
  const ownPair = getOwnPair();
  let pair = b ? { ...ownPair, b } : state.pads;
  if (a) {
    const hasExtras = Object.keys(extras).length > 0;
    pair = { ...EMPTY_PAIR, a, b: b ?? (ownPair.a ? null : ownPair.b) };
    if (!b && !hasExtras && ownPair.a && !ownPair.b) pair = { ...ownPair, b: a };
  }
  editHistory.commit({
    pads: { ...pair, extras: mergeExtras(pair.a ?? EXAMPLE_PAIR.a, extras), lastSide: undefined },
    settings: mergeSettings(state.settings, settings),
    activePad: null,
    repeatSlot: REPEAT_SLOTS[0],
  });
}

/** @param {typeof EXAMPLE_PAIR} pair */
function loadPair(pair) {
  interruptDrawing();
  const { a, extras } = state.pads;
  if (a?.trace !== pair.a.trace) editHistory.commit({ pads: { ...pair, extras }, activePad: null });
}

function getOwnPair() {
  return state.pads.source === "own" ? state.pads : EMPTY_PAIR;
}

/** Returns a copy of `pads.extras` with `changes` for `a`. @param {PadTrace} a @param {Extras} changes */
function mergeExtras(a, changes) {
  return new Map(state.pads.extras).set(a.trace.strokes[0], { ...getExtras(a), ...changes });
}
