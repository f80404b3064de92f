// Connects the page's pads and their buttons to the store.

import { getCurrentFile } from "../analysis/current.js";
import { Pad } from "../capture/pad.js";
import { encodeJson } from "../formats/writer.js";
import {
  clearPad,
  editHistory,
  findNextRepeatSlot,
  selectRepeat,
  setPadTrace,
  undoStroke,
} from "../state/actions.js";
import { getAnalyzedPair, getExtras, getPadTrace, getSlot } from "../state/selectors.js";
import { REPEAT_SLOTS, state, subscribeToState, updateState } from "../state/store.js";
import { showAlert } from "./alert.js";
import { preserveScrollPosition } from "./controls.js";
import { findElements, onAction } from "./dom.js";
import {
  mountHistoryControls,
  renderHistoryControls,
  setActionEnabled,
} from "./history-controls.js";
import { startReplay } from "./replay.js";

/** @typedef {import("../state/store.js").PadName} PadName */

const IDLE_TIMEOUT_MS = 4000;
let idleTimer = 0;

export function mountPads() {
  const pads = findElements("[data-pad]").map(mountPad);
  mountHistoryControls(editHistory, (applyChange, control) =>
    preserveScrollPosition(control, applyChange),
  );
  mountRepeatControls();
  let previousPads = state.pads;
  subscribeToState(() => {
    if (state.pads === previousPads) return;
    previousPads = state.pads;
    renderHistoryControls(editHistory);
    restartIdleTimer();
  });
  startReplay(pads.filter((pad) => pad.callbacks.getTrace()));
}

/** @param {HTMLElement} element */
function mountPad(element) {
  const name = /** @type {PadName} */ (element.dataset.pad);
  const frame = /** @type {HTMLElement} */ (element.parentElement);
  const getGuide = () => (name === "forgery" ? getAnalyzedPair().a : null);
  const getPair = () => (name === "a" || name === "b" ? state.pads : getAnalyzedPair());
  const pad = new Pad(element, {
    getTrace: () => getPadTrace(name),
    getGuide,
    getFileSize: () => encodeJson(getCurrentFile(getPair())).length,
    onStroke: (padTrace) => setPadTrace(name, padTrace),
    onNotice: showAlert,
    onContactChange: (isDown) => (isDown ? clearTimeout(idleTimer) : restartIdleTimer()),
  });
  onAction("undo-stroke", () => undoStroke(name), frame);
  onAction("clear", () => clearPad(name), frame);
  /** @type {{padTrace: unknown, guide: unknown} | undefined} */
  let rendered;
  subscribeToState(() => {
    const [padTrace, guide] = [getPadTrace(name), getGuide()];
    frame.classList.toggle("has-earlier-ink", !padTrace && hasEarlierTrace(name));
    if (rendered?.padTrace === padTrace && rendered.guide === guide) return;
    rendered = { padTrace, guide };
    setActionEnabled("undo-stroke", padTrace?.size, frame);
    setActionEnabled("clear", padTrace, frame);
    pad.redraw();
  });
  return pad;
}

/** Returns whether pad `name` has a trace that belongs to an A other than the analyzed one. @param {PadName} name */
function hasEarlierTrace(name) {
  return [...state.pads.extras.values()].some((extras) => extras[getSlot(name)]);
}

function mountRepeatControls() {
  const buttons = findElements("[data-action=select-repeat]");
  onAction("select-repeat", (button) => selectRepeat(REPEAT_SLOTS[buttons.indexOf(button)]));
  onAction("next-repeat", () => selectRepeat(findNextRepeatSlot() ?? state.repeatSlot));
  subscribeToState(() => {
    setActionEnabled("next-repeat", findNextRepeatSlot());
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", String(REPEAT_SLOTS[index] === state.repeatSlot));
      button.classList.toggle("is-filled", !!getExtras()[REPEAT_SLOTS[index]]);
    }
  });
}

function restartIdleTimer() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => updateState({ activePad: null }), IDLE_TIMEOUT_MS);
}
