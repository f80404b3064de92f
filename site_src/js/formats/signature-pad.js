// signature_pad's toData(), versions 2 to 5. Mirrors generator/formats/signature_pad.py.
import {
  MAX_MEAN_INTERVAL_MS,
  MIN_CHECKED_STEPS,
  MIN_MEAN_INTERVAL_MS,
} from "../core/constants.js";
import { InputError } from "../core/errors.js";
import { hasVaryingPressure } from "../core/trace.js";
import { isObject, validateCounts, validateTraces } from "../core/validation.js";

const POINT_KEYS = { x: "x", y: "y", t: "time", pressure: "pressure" };

/**
 * Returns the validated trace. The pointer type is not stored, so varying pressure implies a pen.
 * @param {JsonValue[]} groups @returns {Trace}
 */
export function readSignaturePad(groups) {
  const pointLists = groups.map(getGroupPoints).filter((points) => points.length);
  // Building the columns of a file far over the limits would take seconds.
  validateCounts(pointLists, 1);
  const strokes = pointLists.map((points) => {
    const columns = Object.entries(POINT_KEYS)
      .filter(
        ([, key]) =>
          key === "x" || key === "y" || points.some((point) => (point[key] ?? null) !== null),
      )
      .map(([column, key]) => [column, points.map((point) => parseNumericString(point[key]))]);
    return Object.fromEntries(columns);
  });
  const [trace] = validateTraces([{ strokes }]);
  trace.strokes.forEach(dropRepeatedPoint);
  validateMeanInterval(trace.strokes);
  return { ...trace, input: hasVaryingPressure(trace.strokes) ? "pen" : "unknown" };
}

/**
 * Versions 2.2.1 to 2.3.2 end a stroke with a copy of its third-last point, or its first.
 * @param {Stroke} stroke
 */
function dropRepeatedPoint(stroke) {
  /** @param {number} index From the end. */
  const equalsLast = (index) =>
    [stroke.x, stroke.y, stroke.t].every((values) => values.at(index) === values.at(-1));
  if ((equalsLast(-4) || equalsLast(-3)) && !equalsLast(-2))
    for (const values of Object.values(stroke)) values.pop();
}

/**
 * Rejects times that are not in milliseconds, as generator/formats/checks/plausibility.py does.
 * @param {Stroke[]} strokes
 */
function validateMeanInterval(strokes) {
  const stepCount = strokes.reduce((sum, { t }) => sum + t.length - 1, 0);
  const duration = strokes.reduce((sum, { t }) => sum + (Math.max(...t) - Math.min(...t)), 0);
  const interval = duration / stepCount;
  if (stepCount < MIN_CHECKED_STEPS) return;
  if (interval === 0) throw new InputError("constant-time", { trace: 1 });
  if (interval < MIN_MEAN_INTERVAL_MS || interval > MAX_MEAN_INTERVAL_MS)
    throw new InputError("not-milliseconds", { unit: interval < 1 ? "s" : "us" });
}

/** @param {JsonValue} group @param {number} index @returns {JsonValue[]} */
function getGroupPoints(group, index) {
  // Version 2 stores a stroke as a bare list of points.
  const points = isObject(group) ? group.points : group;
  if (!Array.isArray(points) || !points.every(isObject)) throw new InputError("not-traces");
  if (points.length && group.compositeOperation === "destination-out")
    throw new InputError("erased", { stroke: index + 1 });
  return points;
}

/**
 * Like signature_pad itself, accepts numbers that a database returned as strings.
 * @param {unknown} value
 */
function parseNumericString(value) {
  return typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}
