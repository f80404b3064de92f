// Reads trace files and signature_pad JSON. Mirrors generator/formats/trace_json.py.
import { JSON_START_PATTERN, MAX_DEPTH } from "../core/constants.js";
import { InputError } from "../core/errors.js";
import { validateFileSize, validateTraceFile } from "../core/validation.js";
import { readSignaturePad } from "./signature-pad.js";

const PICTURE_TYPE_PATTERN = /^image\/|\/pdf$/;
/** PNG, JPEG, GIF and PDF, decoded as UTF-8, in which an invalid byte becomes U+FFFD. */
const PICTURE_SIGNATURE_PATTERN = /^(\ufffdPNG|\ufffd{3}|GIF8|%PDF)/;

/** @param {File} file */
export async function readFile(file) {
  const signature = await file.slice(0, 4).text();
  if (PICTURE_TYPE_PATTERN.test(file.type) || PICTURE_SIGNATURE_PATTERN.test(signature))
    throw new InputError("picture-file");
  validateFileSize(file.size);
  return parseFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

/**
 * Returns the validated traces and settings in `bytes`. Throws InputError if they are invalid.
 * @param {string} name @param {Uint8Array} bytes @returns {TraceFile}
 */
export function parseFile(name, bytes) {
  validateFileSize(bytes.length);
  if (!bytes.length) throw new InputError("empty-file");
  const isJson =
    /\.json$/i.test(name) || new RegExp(JSON_START_PATTERN).test(new TextDecoder().decode(bytes));
  if (!isJson) throw new InputError("other-format");
  const text = runOrThrowInputError(
    () => new TextDecoder("utf-8", { fatal: true }).decode(bytes),
    "not-utf8",
  );
  if (computeNestingDepth(text) > MAX_DEPTH) throw new InputError("too-deep", { limit: MAX_DEPTH });
  const parsed = runOrThrowInputError(() => JSON.parse(text), "not-json");
  if (!Array.isArray(parsed)) return validateTraceFile(parsed);
  return { traces: [readSignaturePad(parsed)], settings: {} };
}

/** @template T @param {() => T} operation @param {string} code */
function runOrThrowInputError(operation, code) {
  try {
    return operation();
  } catch {
    throw new InputError(code);
  }
}

/** @param {string} text */
function computeNestingDepth(text) {
  const segments = text.replace(/\\./gs, "").split('"');
  const outsideStrings = segments.filter((_, index) => index % 2 === 0).join("");
  let depth = 0;
  let maxDepth = 0;
  for (const bracket of outsideStrings.replace(/[^[\]{}]+/g, "")) {
    depth += "[{".includes(bracket) ? 1 : -1;
    maxDepth = Math.max(maxDepth, depth);
  }
  return maxDepth;
}
