// Validation of traces. generator/core/validation.py raises the same errors in the same order.
import {
  COLUMNS,
  FLAG_KEYS,
  FORMAT,
  INPUTS,
  MAX_BYTES,
  MAX_MAGNITUDE,
  MAX_SAMPLES,
  MAX_STROKES,
  SETTINGS,
  TEXT_KEYS,
  VERSION,
} from "./constants.js";
import { describeValue, InputError } from "./errors.js";
import { validateSettings } from "./settings.js";

/** @param {number} size */
export function validateFileSize(size) {
  if (size > MAX_BYTES) throw new InputError("too-large", { size, limit: MAX_BYTES });
}

/** @param {JsonValue} file @returns {TraceFile} */
export function validateTraceFile(file) {
  if (file?.format !== FORMAT) throw new InputError("not-traces");
  const { version } = file;
  if (!isInteger(version) || version < 1)
    throw new InputError("bad-version", { actual: describeValue(version) });
  if (version > VERSION) throw new InputError("later-version", { version, latest: VERSION });
  const traces = validateTraces(file.traces);
  const storedSettings = file.settings ?? {};
  if (!isObject(storedSettings))
    throw new InputError("bad-settings", { actual: describeValue(storedSettings) });
  const knownNames = Object.keys(SETTINGS).filter((name) => name in storedSettings);
  return {
    traces,
    settings: validateSettings(
      Object.fromEntries(knownNames.map((name) => [name, storedSettings[name]])),
    ),
  };
}

/** @param {JsonValue} traces @returns {Trace[]} */
export function validateTraces(traces) {
  if (!Array.isArray(traces) || !traces.length)
    throw new InputError("no-traces", { actual: describeValue(traces) });
  return traces.map((trace, index) => validateTrace(trace, index + 1));
}

/** @param {JsonValue} raw @param {number} trace @returns {Trace} */
function validateTrace(raw, trace) {
  const strokes = raw?.strokes;
  if (!Array.isArray(strokes) || !strokes.length) throw new InputError("no-strokes", { trace });
  const columns = strokes.map((stroke) => stroke?.x);
  validateCounts(columns, trace);
  const validated = validateMetadata(raw, trace);
  validated.strokes = strokes.map((stroke, index) =>
    validateStroke(stroke, { trace, stroke: index + 1 }),
  );
  return validated;
}

/** @param {JsonValue[]} strokes one sample list per stroke @param {number} trace */
export function validateCounts(strokes, trace) {
  if (strokes.length > MAX_STROKES)
    throw new InputError("too-many-strokes", { trace, count: strokes.length, limit: MAX_STROKES });
  const count = strokes.reduce(
    (sum, samples) => sum + (Array.isArray(samples) ? samples.length : 0),
    0,
  );
  if (count > MAX_SAMPLES)
    throw new InputError("too-many-samples", { trace, count, limit: MAX_SAMPLES });
}

/** @param {JsonValue} raw @param {number} trace */
function validateMetadata(raw, trace) {
  /** @type {JsonValue} */
  const validated = { input: raw.input ?? "unknown" };
  if (!INPUTS.includes(validated.input))
    throw new InputError("bad-input", { trace, actual: describeValue(validated.input) });
  for (const key of [...TEXT_KEYS, ...FLAG_KEYS]) {
    const value = raw[key] ?? null;
    if (value === null) continue;
    if (FLAG_KEYS.includes(key)) {
      if (typeof value !== "boolean")
        throw new InputError("bad-flag", { trace, key, actual: describeValue(value) });
    } else if (typeof value !== "string" && !isInteger(value)) {
      throw new InputError("bad-text", { trace, key, actual: describeValue(value) });
    }
    validated[key] = value;
  }
  return validated;
}

/** @param {JsonValue} raw @param {Record<string, number>} location @returns {Stroke} */
function validateStroke(raw, location) {
  const x = raw?.x ?? [];
  if (Array.isArray(x) && !x.length) throw new InputError("empty-stroke", location);
  if ((raw.t ?? null) === null) throw new InputError("no-times", location);
  /** @type {JsonValue} */
  const validated = {};
  for (const column of COLUMNS) {
    const values = raw[column] ?? null;
    if (values === null && column !== "y") continue;
    if (!Array.isArray(values))
      throw new InputError("not-a-column", { ...location, column, actual: describeValue(values) });
    if (values.length !== x.length) {
      const counts = { count: values.length, expected: x.length };
      throw new InputError("unequal-columns", { ...location, column, ...counts });
    }
    const index = values.findIndex(column === "pressure" ? isInvalidPressure : isInvalidNumber);
    if (index >= 0) {
      const code = isInvalidNumber(values[index]) ? "bad-number" : "bad-pressure";
      throw new InputError(code, {
        ...location,
        column,
        index: index + 1,
        actual: describeValue(values[index]),
      });
    }
    validated[column] = values;
  }
  return validated;
}

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {JsonValue} value */
function isInvalidNumber(value) {
  return !(typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE);
}

/** @param {JsonValue} value */
function isInvalidPressure(value) {
  return isInvalidNumber(value) || value < 0 || value > 1;
}

/** @param {JsonValue} value */
function isInteger(value) {
  return !isInvalidNumber(value) && Number.isInteger(value);
}
