// Step 4: rotate, translate and scale. The frame of the samples is applied to the points.
import { MIN_STEP_LENGTH, TOLERANCE } from "../core/constants.js";
import { computeExtent, computeNorm, computeStepLengths, sumSequentially } from "./trace-arrays.js";

/** @param {TraceArrays} trace @param {Settings} settings @returns {Frame} */
export function computeFrame(trace, settings) {
  const lengths = computeStepLengths(trace);
  const length = sumSequentially(lengths);
  /** @type {Point} */
  const centroid = [
    computeMoment(trace.x, lengths) / length,
    computeMoment(trace.y, lengths) / length,
  ];
  const [dx, dy] = [centroid[0] - trace.x[0], centroid[1] - trace.y[0]];
  const distance = computeNorm(dx, dy);
  /** @type {Point | null} */
  const rotation =
    settings.rotation && distance > TOLERANCE * length ? [dx / distance, dy / distance] : null;
  const { x, y } = rotateCoordinates(trace, centroid, rotation);
  /** @type {Record<string, Point>} */
  const origins = { centroid, first: [x[0], y[0]], none: [0, 0] };
  const [[left, right], [top, bottom]] = [computeExtent(x), computeExtent(y)];
  // Rotation can round the extent of a tiny trace far from the origin to zero.
  const diagonal = Math.max(computeNorm(right - left, bottom - top), MIN_STEP_LENGTH);
  const origin = origins[settings.translation];
  return { centroid, rotation, origin, diagonal, divisor: settings.scale ? diagonal : 1 };
}

/** @param {Frame} frame */
export function getRotationDegrees({ rotation }) {
  return rotation ? (Math.atan2(rotation[1], rotation[0]) * 180) / Math.PI : 0;
}

/** @param {TraceArrays} trace @param {Frame} frame @returns {TraceArrays} */
export function applyTransform(trace, { centroid, rotation, origin, divisor }) {
  const { x, y } = rotateCoordinates(trace, centroid, rotation);
  return {
    ...trace,
    x: x.map((value) => (value - origin[0]) / divisor),
    y: y.map((value) => (value - origin[1]) / divisor),
  };
}

/**
 * Returns the sum of the step midpoints, each weighted by the step's length.
 * @param {number[]} values @param {number[]} lengths
 */
function computeMoment(values, lengths) {
  let sum = 0;
  for (let i = 1; i < values.length; i++) sum += (lengths[i] * (values[i] + values[i - 1])) / 2;
  return sum;
}

/** @param {TraceArrays} trace @param {Point} centroid @param {Point | null} rotation */
function rotateCoordinates({ x, y }, [cx, cy], rotation) {
  if (!rotation) return { x, y };
  const [cos, sin] = rotation;
  return {
    x: x.map((_, i) => cx + ((x[i] - cx) * cos + (y[i] - cy) * sin)),
    y: y.map((_, i) => cy + ((y[i] - cy) * cos - (x[i] - cx) * sin)),
  };
}
