// The state of one writer's session: its labels, its samples and their history, and the current index.
//
// Stored records (participants' browsers hold these names and keys, so they must not change):
//   "sitting"      the fields of `session`, with `sampleIndex` under the key `place`
//   "0", "1", ...  the Sample with that index
import { validateTraces } from "../core/validation.js";
import { createTraceArrays, hasLength } from "../method/trace-arrays.js";
import { EditHistory } from "../state/history.js";
import { PROMPTS, REPETITIONS } from "./plan.js";
import { deleteAllRecords, loadRecords, writeRecord } from "./storage.js";

/**
 * One repetition of one prompt, with timestamps relative to its first point. It is a draft from
 * each edit until the participant confirms it.
 * @typedef {import("../capture/pad-trace.js").PadTrace & {isDraft?: boolean}} Sample
 */

export const SAMPLE_COUNT = PROMPTS.length * REPETITIONS;
const SESSION_RECORD_NAME = "sitting";
const SESSION_ID_BYTES = 6;
const INITIAL_SESSION = {
  writer: "",
  device: "",
  /** The index of the sample on the pad, or SAMPLE_COUNT after the last sample. */
  sampleIndex: 0,
  /** The text that the participant agreed to. */
  consent: "",
  /** Assigned at the first save. */
  id: "",
  /** The Unix time in milliseconds of the last save. */
  savedAt: 0,
  /** Whether a download was requested since the last change. It may not have arrived. */
  isSaved: false,
};

export const session = { ...INITIAL_SESSION };
/** @type {Map<number, Sample>} */
const samplesByIndex = new Map();

/**
 * Undo and redo display the sample that they change. Redoing Next displays the one after it.
 * @type {EditHistory<{index: number, sample: Sample | null, isNext?: boolean}>}
 */
export const editHistory = new EditHistory(
  (entry) => ({ ...entry, sample: samplesByIndex.get(entry.index) ?? null }),
  ({ index, sample, isNext }) => {
    storeSample(index, sample);
    updateSession({ sampleIndex: isNext && !sample?.isDraft ? index + 1 : index });
  },
);

/** Replaces the in-memory session and samples with the stored ones. Skips invalid samples. */
export function loadSession() {
  const records = loadRecords();
  samplesByIndex.clear();
  editHistory.clear();
  for (const [name, record] of records) {
    if (/^\d+$/.test(name) && isValidSample(record)) samplesByIndex.set(Number(name), record);
  }
  const { place: storedIndex = 0, ...fields } = records.get(SESSION_RECORD_NAME) ?? {};
  // If the quota was exceeded, the index may have been stored without the samples before it.
  const sampleIndex = Math.min(storedIndex, findFirstMissingIndex());
  Object.assign(session, INITIAL_SESSION, fields, { sampleIndex });
}

/** Applies `changes` to the session and stores it. @param {Partial<typeof session>} changes */
export function updateSession(changes) {
  const { sampleIndex, ...fields } = Object.assign(session, changes);
  writeRecord(SESSION_RECORD_NAME, { ...fields, place: sampleIndex });
}

/** Deletes everything but the device name from storage and from memory. */
export function eraseSession() {
  const { device } = session;
  deleteAllRecords();
  loadSession();
  if (device) updateSession({ device });
}

/** Returns the prompt and the 1-based repetition of a sample. @param {number} sampleIndex */
export function getTask(sampleIndex) {
  return {
    item: PROMPTS[Math.floor(sampleIndex / REPETITIONS)],
    repetition: (sampleIndex % REPETITIONS) + 1,
  };
}

export function getCurrentSample() {
  return samplesByIndex.get(session.sampleIndex) ?? null;
}

/** Replaces the current sample, as one history step. @param {Sample | null} sample */
export function setCurrentSample(sample) {
  editHistory.commit({
    index: session.sampleIndex,
    sample: sample && { ...sample, isDraft: true },
  });
}

/** Marks the current sample as finished, and moves to the next one. */
export function advanceSample() {
  const { sampleIndex: index } = session;
  const sample = getCurrentSample();
  if (!sample?.isDraft) updateSession({ sampleIndex: index + 1 });
  else editHistory.commit({ index, sample: { ...sample, isDraft: false }, isNext: true });
}

/**
 * Returns whether `sample` exists and has a nonzero path length, which `study` requires.
 * @param {Sample | null} sample
 */
export function isSampleUsable(sample) {
  return sample !== null && hasLength(createTraceArrays(sample.trace));
}

export function hasSamples() {
  return samplesByIndex.size > 0;
}

export function hasUnsavedSamples() {
  return (
    hasSamples() && (!session.isSaved || listUsableSamples().some(([, { isDraft }]) => isDraft))
  );
}

/** Marks the drafts that `isFinished` accepts as finished. @param {(index: number) => boolean} isFinished */
export function finishDrafts(isFinished) {
  for (const [index, sample] of listUsableSamples()) {
    if (sample.isDraft && isFinished(index)) storeSample(index, { ...sample, isDraft: false });
  }
}

/**
 * Records a save, and returns the traces of the finished samples with the labels that `study` reads.
 * If there are none, it returns an empty list and records nothing.
 */
export function exportTraces() {
  const samples = listUsableSamples().filter(([, { isDraft }]) => !isDraft);
  if (!samples.length) return [];
  updateSession({
    id: session.id || createSessionId(),
    // `study` keeps the latest save, so the time must increase even if the clock was set back.
    savedAt: Math.max(Date.now(), session.savedAt + 1),
    isSaved: true,
  });
  const labels = {
    writer: session.writer.trim(),
    device: session.device.trim() || undefined,
    session: session.id,
    saved_at: new Date(session.savedAt).toISOString(),
  };
  return samples.map(([index, { trace }]) => ({ ...labels, ...getTask(index), ...trace }));
}

/** Returns the usable samples as [index, sample], in index order. */
function listUsableSamples() {
  return [...samplesByIndex]
    .filter(([, sample]) => isSampleUsable(sample))
    .sort(([indexA], [indexB]) => indexA - indexB);
}

/** @param {number} index @param {Sample | null} sample null deletes the sample */
function storeSample(index, sample) {
  if (sample) samplesByIndex.set(index, sample);
  else samplesByIndex.delete(index);
  writeRecord(String(index), sample);
  updateSession({ isSaved: false });
}

function createSessionId() {
  const bytes = crypto.getRandomValues(new Uint8Array(SESSION_ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function findFirstMissingIndex() {
  let index = 0;
  while (samplesByIndex.has(index)) index++;
  return index;
}

/** @param {JsonValue} record */
function isValidSample(record) {
  try {
    validateTraces([record.trace]);
    return true;
  } catch {
    return false;
  }
}
