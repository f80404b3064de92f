// Step 12: align a pairing and compute its score.
import { MUTING_CAUTIONS, RELAXATIONS } from "../core/constants.js";
import { runAllSteps } from "../core/steps.js";
import { computeCautions, findSpikeIndices } from "./cautions.js";
import { CHANNEL_ORDER, computeAllowedColumns, LocalCosts } from "./cost.js";
import { sumSequentially } from "./trace-arrays.js";
import { findOptimalPathInSteps } from "./warping.js";

/** @param {Pairing} pairing @param {SettingChanges} changes @returns {Pairing} */
export function overrideSettings(pairing, changes) {
  return { ...pairing, settings: mergeSettings(pairing.settings, changes) };
}

/** @param {Settings} settings @param {SettingChanges} changes @returns {Settings} */
export function mergeSettings(settings, changes) {
  return Object.assign({ ...settings }, changes);
}

/** @param {Pairing} pairing @returns {ScoreResult} */
export function scorePairing(pairing) {
  return runAllSteps(scorePairingInSteps(pairing));
}

/**
 * Like `scorePairing`, but yields during a large alignment.
 * @param {Pairing} pairing @returns {Generator<undefined, ScoreResult>}
 */
export function* scorePairingInSteps(pairing) {
  const { a, b, settings } = pairing;
  if (settings.stroke_constraint && a.points.bounds.length !== b.points.bounds.length) {
    return yield* createNoPathResult(pairing, "strokes");
  }
  const costs = new LocalCosts(pairing);
  const alignment = yield* findAlignment(pairing, costs);
  if (!alignment) return yield* createNoPathResult(pairing, "window");
  const { cost, path } = alignment;
  const pathCosts = CHANNEL_ORDER.map((channel) => costs.getPathCosts(path, channel));
  const [direction, speed, lift, pressure] = pathCosts.map(
    (cellCosts) => sumSequentially(cellCosts) / path.length,
  );
  const cautions = computeCautions(pairing, path, cost, pathCosts[1]);
  return {
    score: cost / path.length,
    cost,
    path_length: path.length,
    path,
    no_path: null,
    cautions,
    muted: cautions.some((caution) => MUTING_CAUTIONS.includes(caution)),
    split: { direction, speed, lift, pressure },
    spikes: cautions.includes("speed-spike") ? findSpikeIndices(pairing, path) : [],
    relaxed: null,
  };
}

/**
 * Returns `result` if it has a path, otherwise its relaxed result.
 * @param {ScoreResult} result
 */
export function getResultOrRelaxed(result) {
  return result.no_path ? result.relaxed : result;
}

/** @param {Pairing} pairing @param {LocalCosts} costs @returns {Generator<undefined, {cost: number, path: WarpingPath} | null>} */
function* findAlignment(pairing, costs) {
  const { a, b } = pairing;
  // A zero-cost diagonal is optimal, and ties prefer the diagonal.
  const hasEqualBounds = String(a.points.bounds) === String(b.points.bounds);
  if (hasEqualBounds && a.speed.every((_, i) => costs.at(i, i) === 0)) {
    return { cost: 0, path: a.speed.map((_, i) => [i, i]) };
  }
  return yield* findOptimalPathInSteps(costs, computeAllowedColumns(pairing), b.speed.length);
}

/** @param {Pairing} pairing @param {NoPathResult["no_path"]} reason @returns {Generator<undefined, NoPathResult>} */
function* createNoPathResult(pairing, reason) {
  // Only a faulty recurrence gets here without a window. Relaxing it would recurse forever.
  if (reason === "window" && pairing.settings.window === null)
    throw new Error("Expected a warping path with window=null, got none.");
  return {
    score: null,
    cost: null,
    path_length: null,
    path: null,
    no_path: reason,
    cautions: [],
    muted: false,
    split: null,
    spikes: [],
    relaxed: getResultOrRelaxed(
      yield* scorePairingInSteps(overrideSettings(pairing, RELAXATIONS[reason])),
    ),
  };
}
