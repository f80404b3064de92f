// Splits a session's traces into trace files of at most MAX_BYTES each.
import { MAX_BYTES } from "../core/constants.js";
import { createTraceFile, encodeJson } from "../formats/writer.js";
import { FINGERPRINT } from "./plan.js";
import { session } from "./session.js";

const MAX_SLUG_LENGTH = 24;

/**
 * @param {Trace[]} traces
 * @returns {{name: string, content: object}[]} the files, with `traces` in their original order
 */
export function createSessionFiles(traces) {
  const stem = getFileStem();
  const batches = splitIntoBatches(traces);
  return batches.map((batch, index) => ({
    name: batches.length === 1 ? `${stem}.json` : `${stem}-${index + 1}-of-${batches.length}.json`,
    content: createTraceFile(batch),
  }));
}

/** Returns the start of the names of the session's files. */
export function getFileStem() {
  const { writer, device, id } = session;
  return [createSlug(writer), createSlug(device), FINGERPRINT, id].filter(Boolean).join("-");
}

/** StrokeRecorder guarantees that a single trace fits in a file. @param {Trace[]} traces */
function splitIntoBatches(traces) {
  /** @type {Trace[][]} */
  const batches = [];
  let remainingBytes = 0;
  for (const trace of traces) {
    const traceBytes = encodeJson(trace).length + ",".length;
    if (traceBytes > remainingBytes) {
      batches.push([]);
      remainingBytes = MAX_BYTES - encodeJson(createTraceFile([])).length;
    }
    batches[batches.length - 1].push(trace);
    remainingBytes -= traceBytes;
  }
  return batches;
}

/** Joins the alphanumeric runs of `label` with hyphens. @param {string} label */
function createSlug(label) {
  const words = label.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, MAX_SLUG_LENGTH).join("");
}
