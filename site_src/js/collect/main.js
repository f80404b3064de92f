// Entry point of the collect page: connects the pad, the form and the buttons to the session.
import { interruptDrawing, Pad } from "../capture/pad.js";
import { removeLastStroke } from "../capture/pad-trace.js";
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { createTraceFile, encodeJson } from "../formats/writer.js";
import { showAlert } from "../ui/alert.js";
import { findElement, onAction } from "../ui/dom.js";
import { downloadFile } from "../ui/download.js";
import { mountHistoryControls } from "../ui/history-controls.js";
import { createSessionFiles, getFileStem } from "./files.js";
import {
  blurLabelInputs,
  commitLabels,
  focusWriter,
  mountForm,
  renderForm,
  validateConsent,
  validateWriter,
} from "./form.js";
import { REQUIRED_INPUT } from "./plan.js";
import {
  advanceSample,
  editHistory,
  eraseSession,
  exportTraces,
  finishDrafts,
  getCurrentSample,
  getTask,
  hasSamples,
  hasUnsavedSamples,
  isSampleUsable,
  loadSession,
  SAMPLE_COUNT,
  session,
  setCurrentSample,
  updateSession,
} from "./session.js";
import { hasStorageError, onStorageChange } from "./storage.js";
import { findButton, renderSaveStatus, renderSession } from "./view.js";

// An upper bound on the size of a trace's prompt and labels.
const METADATA_BYTES = 200_000;

loadSession();
const pad = new Pad(
  findElement("[data-pad]"),
  {
    getTrace: getCurrentSample,
    getFileSize: estimateFileSize,
    validateInput,
    onStroke: handleStroke,
    onNotice: showAlert,
  },
  { startsAtZero: true },
);

/** Returns an upper bound on the size in bytes of a file with only the current sample. */
function estimateFileSize() {
  const sample = getCurrentSample();
  return encodeJson(createTraceFile(sample ? [sample.trace] : [])).length + METADATA_BYTES;
}

/** Returns whether `input` may start a stroke, and alerts if not. @param {Input} input */
function validateInput(input) {
  // A dialog interrupts the contact that opened it.
  if (commitLabels() || !validateConsent()) return false;
  if (!REQUIRED_INPUT || input === REQUIRED_INPUT) return true;
  const mayBePalm = input === "touch" && getCurrentSample();
  if (!mayBePalm) showAlert(MESSAGES.collect.needs_input[REQUIRED_INPUT]);
  return false;
}

/** @param {import("../capture/pad-trace.js").PadTrace} padTrace */
function handleStroke(padTrace) {
  setCurrentSample(padTrace);
  showAlert("");
  renderSession();
  // The pad is not focusable, so an on-screen keyboard would otherwise stay open.
  blurLabelInputs();
}

function renderPage() {
  renderForm();
  renderSession();
  pad.redraw();
}

/** @param {() => void} handleAction */
function runAction(handleAction) {
  interruptDrawing();
  showAlert("");
  commitLabels();
  handleAction();
  renderPage();
}

function selectPreviousSample() {
  updateSession({ sampleIndex: Math.max(session.sampleIndex - 1, 0) });
}

function selectNextSample() {
  const sample = getCurrentSample();
  if (!isSampleUsable(sample)) {
    showAlert(sample ? MESSAGES.collect.only_dots : MESSAGES.collect.needs_sample);
    return;
  }
  if (!validateWriter()) return;
  advanceSample();
  // In a short viewport the new prompt may be scrolled out of view.
  findElement(".task").scrollIntoView({ block: "nearest" });
  // Next is hidden after the last sample, so focus has to move to another button.
  if (session.sampleIndex === SAMPLE_COUNT) findButton("save").focus();
}

function undoStroke() {
  const sample = getCurrentSample();
  if (sample) setCurrentSample(removeLastStroke(sample));
}

function clearSample() {
  if (getCurrentSample()) setCurrentSample(null);
}

function downloadSession() {
  if (hasSamples() && !(validateConsent() && validateWriter())) return;
  finishDrafts((index) => {
    const values = { number: index + 1, ...getTask(index) };
    return confirm(renderPlaceholders(MESSAGES.collect.confirm_finished, values));
  });
  const traces = exportTraces();
  if (!traces.length) {
    showAlert(MESSAGES.collect.nothing_to_save);
    return;
  }
  const files = createSessionFiles(traces);
  const downloadCallbacks = files.map((file) => () => downloadFile(file.name, file.content));
  for (const startDownload of downloadCallbacks) startDownload();
  const [{ name }] = files;
  const values = { count: traces.length, total: SAMPLE_COUNT, files: files.length, name };
  if (files.length === 1) {
    renderSaveStatus(renderPlaceholders(MESSAGES.collect.download_requested, values));
  } else {
    // Some browsers allow only one download per click, so each file also gets a button.
    const message = renderPlaceholders(MESSAGES.collect.downloads_requested, values);
    renderSaveStatus(message, downloadCallbacks);
  }
}

function confirmAndEraseSession() {
  const question = hasUnsavedSamples()
    ? MESSAGES.collect.confirm_erase_unsaved
    : renderPlaceholders(MESSAGES.collect.confirm_erase_saved, { name: getFileStem() });
  if (hasSamples() && !confirm(question)) return;
  eraseSession();
  scrollTo(0, 0);
  focusWriter();
}

const ACTION_HANDLERS = {
  back: selectPreviousSample,
  next: selectNextSample,
  clear: clearSample,
  "undo-stroke": undoStroke,
  save: downloadSession,
  erase: confirmAndEraseSession,
};
for (const [action, handleAction] of Object.entries(ACTION_HANDLERS))
  onAction(action, () => runAction(handleAction));
mountHistoryControls(editHistory, runAction);
mountForm(renderSession);

onStorageChange(() => {
  interruptDrawing();
  loadSession();
  renderPage();
});
addEventListener("pagehide", interruptDrawing);
addEventListener("beforeunload", (event) => {
  // A requested download may not have arrived.
  if (hasStorageError() && hasSamples()) event.preventDefault();
});
renderPage();
