// JSON records in localStorage. Pages of one origin share it, so keys are prefixed by plan and path.
import { FINGERPRINT } from "./plan.js";

// Participants' stored keys start with this prefix: changing it makes their samples unreachable.
const KEY_PREFIX = `unrepeatable ${FINGERPRINT} ${location.pathname.replace(/index\.html$/, "")} `;

/**
 * Writes that localStorage has rejected so far, by record name. A null value is a deletion.
 * @type {Map<string, object | null>}
 */
const pendingWrites = new Map();
let isStorageReadable = true;

/** Returns whether localStorage is unreadable or has rejected a write, so a reload loses data. */
export function hasStorageError() {
  return !isStorageReadable || pendingWrites.size > 0;
}

/**
 * Returns all records by name, with pending writes applied.
 * @returns {Map<string, JsonValue>}
 */
export function loadRecords() {
  /** @type {Map<string, JsonValue>} */
  const records = new Map();
  for (const name of listRecordNames()) {
    try {
      records.set(name, JSON.parse(localStorage.getItem(KEY_PREFIX + name) ?? ""));
    } catch {
      // A record with invalid JSON is skipped, so that the other records still load.
    }
  }
  return new Map([...records, ...pendingWrites]);
}

/**
 * Writes a record and retries all pending writes. On failure, hasStorageError() becomes true.
 * @param {string} name
 * @param {object | null} record null deletes the record
 */
export function writeRecord(name, record) {
  pendingWrites.set(name, record);
  for (const [pendingName, value] of pendingWrites) {
    try {
      if (value) localStorage.setItem(KEY_PREFIX + pendingName, JSON.stringify(value));
      else localStorage.removeItem(KEY_PREFIX + pendingName);
      pendingWrites.delete(pendingName);
    } catch {
      // The quota is exceeded or storage is disabled. A smaller record may still fit.
    }
  }
}

/** Deletes this page's records, including pending writes. */
export function deleteAllRecords() {
  pendingWrites.clear();
  for (const name of listRecordNames()) writeRecord(name, null);
}

/** @param {() => void} listener called when another tab changes one of this page's records */
export function onStorageChange(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(KEY_PREFIX)) listener();
  });
}

function listRecordNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => key.slice(KEY_PREFIX.length));
  } catch {
    isStorageReadable = false;
    return [];
  }
}
