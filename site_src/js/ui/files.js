// Opens, drops and saves trace files. An invalid file leaves the state unchanged.

import { getCurrentFile } from "../analysis/current.js";
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { validateTraces } from "../core/validation.js";
import { readFile } from "../formats/trace-json.js";
import { createComparableArrays } from "../method/compare.js";
import { loadExample, loadSlots } from "../state/actions.js";
import { assignSlots } from "../state/file-slots.js";
import { showAlert, showInputError } from "./alert.js";
import { findElement, onAction } from "./dom.js";
import { downloadFile } from "./download.js";

const DOWNLOAD_FILE_NAME = "marks.json";

export function mountFileControls() {
  /** @type {HTMLInputElement} */
  const fileInput = findElement("input[type=file]");
  fileInput.addEventListener("change", () => {
    openFiles([...(fileInput.files ?? [])]);
    // Without this reset, selecting the same file again fires no change event.
    fileInput.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  onAction("save", saveFile);
  onAction("example", loadExample);
}

/** @param {File[]} files */
async function openFiles(files) {
  if (!files.length) return;
  /** @type {TraceFile} */
  const merged = { traces: [], settings: {} };
  for (const file of files) {
    try {
      const { traces, settings } = await readFile(file);
      // Throws if a trace that would go to a pad has zero length.
      for (const { trace } of Object.values(assignSlots(traces)))
        createComparableArrays(trace, traces.indexOf(trace));
      merged.traces = merged.traces.concat(traces);
      merged.settings = { ...settings, ...merged.settings };
    } catch (error) {
      showInputError(file.name, error);
      return;
    }
  }
  const slots = assignSlots(merged.traces);
  loadSlots(slots, merged.settings);
  const counts = { opened: Object.keys(slots).length, total: merged.traces.length };
  const isPartial = counts.opened < counts.total;
  showAlert(isPartial ? renderPlaceholders(MESSAGES.file_notices.partly_opened, counts) : "");
}

function saveFile() {
  const file = getCurrentFile();
  if (!file.traces.length) {
    showAlert(MESSAGES.file_notices.nothing_to_save);
    return;
  }
  try {
    // Apply the validation of `openFiles`, so that every saved file can be opened.
    validateTraces(file.traces).forEach(createComparableArrays);
    downloadFile(DOWNLOAD_FILE_NAME, file);
  } catch (error) {
    showInputError(MESSAGES.file_notices.not_saved, error);
  }
}
