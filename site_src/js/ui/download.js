import { validateFileSize } from "../core/validation.js";
import { encodeJson } from "../formats/writer.js";

/**
 * Asks the browser to download `file` as JSON. A page cannot detect whether the browser did.
 * Throws InputError if it exceeds MAX_BYTES and so could not be reopened.
 * @param {string} name @param {object} file
 */
export function downloadFile(name, file) {
  const bytes = encodeJson(file);
  validateFileSize(bytes.length);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/json" }));
  link.download = name;
  link.click();
  // Safari reads the URL only after the user has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
