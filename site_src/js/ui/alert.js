import { InputError } from "../core/errors.js";
import { findElement, setText } from "./dom.js";

const banner = findElement("[role=alert]");

/** @param {string} message an empty string hides the alert */
export function showAlert(message) {
  setText(banner, message);
}

/**
 * Shows `error` if it was caused by the user's input, and rethrows it otherwise.
 * @param {string} source the message's prefix, such as a file name @param {unknown} error
 */
export function showInputError(source, error) {
  // The browser throws a DOMException for an unreadable file, such as a dropped directory.
  if (!(error instanceof InputError || error instanceof DOMException)) throw error;
  showAlert(`${source}: ${error.message}`);
}

banner.addEventListener("click", () => showAlert(""));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") showAlert("");
});
