// Renders the session. Prompts and names are set as text content, never as HTML.
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { findElement, findElements, setText } from "../ui/dom.js";
import { renderHistoryControls, setActionEnabled } from "../ui/history-controls.js";
import { PROMPTS, REPETITIONS } from "./plan.js";
import { editHistory, getCurrentSample, getTask, SAMPLE_COUNT, session } from "./session.js";
import { hasStorageError } from "./storage.js";

/** @param {string} action the button's `data-action` value */
export function findButton(action) {
  return findElement(`[data-action="${action}"]`);
}

/** Updates everything but the pad and the form from the session. */
export function renderSession() {
  const warning = hasStorageError() ? MESSAGES.collect.storage_warning : "";
  setText(findElement("[data-storage-warning]"), warning);
  const isFinished = session.sampleIndex === SAMPLE_COUNT;
  renderTask(isFinished);
  renderButtons(isFinished);
  if (!session.isSaved) renderSaveStatus("");
}

/** @param {boolean} isFinished */
function renderTask(isFinished) {
  const { sampleIndex } = session;
  const { item, repetition } = getTask(sampleIndex);
  Object.assign(findElement("progress"), { max: SAMPLE_COUNT, value: sampleIndex });
  const { progress, progress_with_repetition, progress_finished, thanks } = MESSAGES.collect;
  const template = PROMPTS.length > 1 ? progress_with_repetition : progress;
  const progressText = renderPlaceholders(isFinished ? progress_finished : template, {
    number: sampleIndex + 1,
    total: SAMPLE_COUNT,
    repetition,
    repetitions: REPETITIONS,
  });
  setText(findElement("[data-progress]"), progressText);
  setText(findElement("[data-item]"), isFinished ? thanks : item);
  findElement("[data-finished]").hidden = !isFinished;
  for (const element of findElements("[data-writing]")) element.hidden = isFinished;
}

/** @param {boolean} isFinished */
function renderButtons(isFinished) {
  findButton("next").hidden = isFinished;
  findButton("save").classList.toggle("primary", isFinished);
  setActionEnabled("back", session.sampleIndex > 0);
  for (const action of ["clear", "undo-stroke"]) setActionEnabled(action, getCurrentSample());
  renderHistoryControls(editHistory);
}

/**
 * @param {string} message
 * @param {(() => void)[]} [downloadCallbacks] one per file; each gets a button that calls it
 */
export function renderSaveStatus(message, downloadCallbacks = []) {
  setText(findElement("[data-saved]"), message);
  const buttons = downloadCallbacks.map((onclick, index) => {
    const textContent = renderPlaceholders(MESSAGES.collect.file_button, {
      number: index + 1,
      total: downloadCallbacks.length,
    });
    return Object.assign(document.createElement("button"), { textContent, onclick });
  });
  findElement("[data-parts]").replaceChildren(...buttons);
}
