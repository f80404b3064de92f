// Multiverse analysis: the weighted score under every combination of the settings that keep its unit.
import { MULTIVERSE } from "../core/constants.js";
import { MESSAGES } from "../core/messages.js";
import { formatValue } from "../core/placeholders.js";
import { preparePairing } from "../method/compare.js";
import { computeFinding } from "../method/finding.js";
import { mergeSettings, overrideSettings, scorePairingInSteps } from "../method/score.js";
import { computeMedian } from "../method/standardisation.js";
import { computeExtent } from "../method/trace-arrays.js";
import { hasMeasurablePace } from "./pace.js";

/**
 * One combination of settings, and its result.
 * @typedef {object} Universe
 * @property {number[]} optionIndices the option taken on each of `MULTIVERSE_AXES`
 * @property {SettingChanges} changes
 * @property {{code: string, pace_percent: number}} finding
 * @property {Pick<ScoreResult, "score" | "no_path" | "cautions" | "muted">} result
 */

export const MULTIVERSE_AXES = Object.entries(MULTIVERSE);

const MIN_INFLUENCE_RATIO = 1.005;

/**
 * Returns every universe in ascending order of score, with those that have no path last.
 * @param {ComparisonInput} input @param {Settings} requestedSettings
 */
export function* computeUniverses(input, requestedSettings) {
  /** @type {number[][]} */
  const combinations = MULTIVERSE_AXES.reduce(
    (/** @type {number[][]} */ prefixes, [, options]) =>
      prefixes.flatMap((prefix) => options.map((_, index) => [...prefix, index])),
    [[]],
  );
  /** @type {Universe[]} */
  const universes = [];
  /** @type {{key: string, pairing: Pairing, finding: Universe["finding"]} | undefined} */
  let cache;
  for (const optionIndices of combinations) {
    const changes = Object.assign(
      {},
      ...optionIndices.map((index, axis) => MULTIVERSE_AXES[axis][1][index]),
    );
    // The window and the stroke constraint vary fastest, and affect neither points nor finding.
    const { window, stroke_constraint, ...preparation } = changes;
    const key = JSON.stringify(preparation);
    if (cache?.key !== key) {
      const { pairing } = preparePairing(input, mergeSettings(requestedSettings, preparation));
      yield;
      cache = { key, pairing, finding: computeFinding(pairing) };
      yield;
    }
    const { score, no_path, cautions, muted } = yield* scorePairingInSteps(
      overrideSettings(cache.pairing, { window, stroke_constraint }),
    );
    universes.push({
      optionIndices,
      changes,
      finding: cache.finding,
      result: { score, no_path, cautions, muted },
    });
    yield;
  }
  /** @param {Universe} universe */
  const getSortKey = ({ result }) => result.score ?? Number.MAX_VALUE;
  return universes.sort((first, second) => getSortKey(first) - getSortKey(second));
}

/**
 * Returns the values that the prose quotes.
 * @param {Universe[]} universes @param {string} findingCode the finding under the current settings
 */
export function summarizeUniverses(universes, findingCode) {
  const paces = universes.flatMap(({ finding }) =>
    hasMeasurablePace(finding) ? finding.pace_percent : [],
  );
  const scores = universes.flatMap(({ result }) => (result.muted ? [] : (result.score ?? [])));
  return {
    same_finding: universes.filter(({ finding }) => finding.code === findingCode).length,
    untimed: universes.length - paces.length,
    no_path: universes.filter(({ result }) => result.no_path).length,
    muted: universes.filter(({ result }) => result.muted).length,
    pace: summarizeRange(paces, "1"),
    score: summarizeRange(scores, "score"),
    influential: findMostInfluentialSetting(universes),
  };
}

/**
 * Returns the extent of `values`, or null if there are none. `kind` is "constant" if both ends are
 * equal in `format`.
 * @param {number[]} values @param {string} format
 */
function summarizeRange(values, format) {
  if (!values.length) return null;
  const [minimum, maximum] = computeExtent(values);
  const isConstant = formatValue(minimum, format) === formatValue(maximum, format);
  return { minimum, maximum, kind: isConstant ? "constant" : "range" };
}

/**
 * Returns the axis with the largest ratio of maximum to minimum score, taking the median over all
 * combinations of the other axes. Returns null if that ratio is below `MIN_INFLUENCE_RATIO`.
 * @param {Universe[]} universes
 */
function findMostInfluentialSetting(universes) {
  const usable = universes.filter(({ result }) => (result.score ?? 0) > 1e-9 && !result.muted);
  const effects = MULTIVERSE_AXES.map(([name], axis) => {
    /** @type {Map<string, number[]>} */
    const scoreGroups = new Map();
    for (const { optionIndices, result } of usable) {
      const key = optionIndices.with(axis, 0).join("");
      scoreGroups.set(key, [...(scoreGroups.get(key) ?? []), result.score ?? 0]);
    }
    const ratios = [...scoreGroups.values()]
      .filter((scores) => scores.length > 1)
      .map((scores) => Math.max(...scores) / Math.min(...scores));
    return {
      label: MESSAGES.setting_labels[name],
      ratio: ratios.length ? computeMedian(ratios) : 1,
    };
  });
  const largest = effects.reduce((best, effect) => (effect.ratio > best.ratio ? effect : best));
  return largest.ratio >= MIN_INFLUENCE_RATIO ? largest : null;
}
