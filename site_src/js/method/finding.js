// The finding: a classification of the pair that is independent of weights and spreads.
import {
  DEFAULTS,
  DIFFERENT_SHAPE_THRESHOLD,
  DURATION_RATIO_THRESHOLD,
  PACE_THRESHOLD_PERCENT,
  SHAPE_TURNING_MARGIN,
  SHAPE_WEIGHTS,
  STRETCH_COUNT,
} from "../core/constants.js";
import { memoizeFunction } from "../core/memoize.js";
import { countSparePoints } from "./allocation.js";
import { isIdentical } from "./cautions.js";
import { exceedsClampLimit } from "./channels.js";
import { prepareTrace } from "./prepare.js";
import { getResultOrRelaxed, overrideSettings, scorePairing } from "./score.js";
import { computeMedian } from "./standardisation.js";
import { computeMean } from "./trace-arrays.js";

/** Turning is independent of the settings, which the multiverse varies. */
const getTurning = memoizeFunction(computeTurning);

/**
 * @param {Pairing} pairing
 * @param {ScoreResult} [shape] its shape result, reused if no constraint affected it
 */
export function computeFinding(pairing, shape) {
  const unrestricted = scoreUnrestrictedShape(pairing, shape);
  const pace = computePacePercent(pairing, unrestricted.path);
  const [a, b] = pairing.marks.map((trace) => getTurning(trace));
  const threshold = Math.min(SHAPE_TURNING_MARGIN + Math.min(a, b), DIFFERENT_SHAPE_THRESHOLD);
  const code = selectFindingCode(pairing, unrestricted.score, threshold, pace);
  return {
    code,
    shape: unrestricted.score,
    shape_threshold: threshold,
    turning: { a, b },
    pace_percent: pace,
    lead: selectLeadCode(pairing, code),
  };
}

/**
 * Returns the mean squared change of direction between points, at the default settings.
 * @param {TraceArrays} trace
 */
function computeTurning(trace) {
  const { cos, sin } = prepareTrace(trace, DEFAULTS).channels;
  return computeMean(
    cos.slice(1).map((_, i) => (cos[i + 1] - cos[i]) ** 2 + (sin[i + 1] - sin[i]) ** 2),
  );
}

/**
 * Refines `code` for copies, and for pauses, which barely affect median speeds.
 * @param {Pairing} pairing @param {string} code
 */
function selectLeadCode(pairing, code) {
  const hasEqualMotion = isIdentical(overrideSettings(pairing, { ...SHAPE_WEIGHTS, speed: 1 }));
  // Clamped steps or too few points can make the channels of different traces equal.
  if (code !== "both-close")
    return hasEqualMotion && hasEqualSamples(pairing.marks) ? "copy" : code;
  const durations = [pairing.a, pairing.b].map(({ points: { t } }) => t[t.length - 1] - t[0]);
  if (Math.max(...durations) > DURATION_RATIO_THRESHOLD * Math.min(...durations))
    return "one-longer";
  return hasEqualMotion ? "copy" : code;
}

/**
 * Returns whether x, y and time are equal, relative to each trace's first sample.
 * @param {TraceArrays[]} traces
 */
function hasEqualSamples([a, b]) {
  return [
    [a.x, b.x],
    [a.y, b.y],
    [a.t, b.t],
  ].every(
    ([first, second]) =>
      first.length === second.length &&
      first.every((value, i) => value - first[0] === second[i] - second[0]),
  );
}

/**
 * Returns the mean, over stretches of `path`, of the percentage difference in speed.
 * Each stretch contributes the magnitude of its signed median, in which sensor noise cancels.
 * @param {Pairing} pairing @param {WarpingPath} path
 */
export function computePacePercent({ a, b }, path) {
  const differences = [];
  for (const cell of path) {
    const [speedA, speedB] = [a.speed[cell[0]], b.speed[cell[1]]];
    if (speedA + speedB > 0) differences.push((200 * (speedA - speedB)) / (speedA + speedB));
  }
  /** @param {number} stretch */
  const getStretchStart = (stretch) => Math.ceil((stretch * differences.length) / STRETCH_COUNT);
  const magnitudes = [];
  for (let k = 0; k < STRETCH_COUNT; k++) {
    const stretch = differences.slice(getStretchStart(k), getStretchStart(k + 1));
    if (stretch.length) magnitudes.push(Math.abs(computeMedian(stretch)));
  }
  return differences.length ? computeMean(magnitudes) : 0;
}

/**
 * Returns the shape result without window or stroke constraint, which always has a path.
 * @param {Pairing} pairing @param {ScoreResult} [shape]
 */
export function scoreUnrestrictedShape(pairing, shape) {
  const { window, stroke_constraint } = pairing.settings;
  if (shape && window === null) {
    const isSingleStroke = pairing.a.points.bounds.length === 2;
    if (shape.no_path || !stroke_constraint || isSingleStroke) return getResultOrRelaxed(shape);
  }
  return getResultOrRelaxed(
    scorePairing(
      overrideSettings(pairing, { ...SHAPE_WEIGHTS, window: null, stroke_constraint: false }),
    ),
  );
}

/** @param {Pairing} pairing @param {number} shape @param {number} shapeThreshold @param {number} pace */
function selectFindingCode({ a, b, settings }, shape, shapeThreshold, pace) {
  const strokeCount = Math.max(a.points.bounds.length, b.points.bounds.length) - 1;
  if (settings.resampling === "arc" && !countSparePoints(settings.points, strokeCount))
    return "few-points";
  if (shape > DIFFERENT_SHAPE_THRESHOLD) return "different-marks";
  if (shape > shapeThreshold) return "shape-differs";
  if (exceedsClampLimit(a) || exceedsClampLimit(b)) return "timing-unscored";
  return pace > PACE_THRESHOLD_PERCENT ? "timing-differs" : "both-close";
}
