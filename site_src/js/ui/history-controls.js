// The Undo and Redo buttons, and their keyboard shortcuts.
import { interruptDrawing } from "../capture/pad.js";
import { findElements, onAction } from "./dom.js";

/** @typedef {import("../state/history.js").EditHistory<JsonValue>} EditHistory */

/**
 * @param {EditHistory} editHistory
 * @param {(applyChange: () => void, control: Element) => void} runChange calls `applyChange`
 */
export function mountHistoryControls(editHistory, runChange) {
  /** @param {"undo" | "redo"} action @param {Element} control */
  const runAction = (action, control) => {
    interruptDrawing();
    runChange(() => editHistory[action](), control);
  };
  onAction("undo", (button) => runAction("undo", button));
  onAction("redo", (button) => runAction("redo", button));
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    // A text field has its own history.
    if (!isShortcut || document.activeElement?.matches(":read-write")) return;
    event.preventDefault();
    runAction(event.shiftKey ? "redo" : "undo", document.body);
  });
}

/** @param {EditHistory} editHistory */
export function renderHistoryControls({ undoStack, redoStack }) {
  setActionEnabled("undo", undoStack.length > 0);
  setActionEnabled("redo", redoStack.length > 0);
}

/**
 * Sets `aria-disabled` on the buttons for `action`. Unlike `disabled`, it keeps the focus.
 * @param {string} action @param {unknown} isEnabled @param {ParentNode} [root]
 */
export function setActionEnabled(action, isEnabled, root) {
  for (const button of findElements(`[data-action="${action}"]`, root))
    button.setAttribute("aria-disabled", String(!isEnabled));
}
