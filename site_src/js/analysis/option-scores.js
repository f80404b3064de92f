import { SETTINGS } from "../core/constants.js";
import { preparePairing } from "../method/compare.js";
import { mergeSettings, scorePairingInSteps } from "../method/score.js";

/**
 * Returns the weighted score for each option of each setting, with the other settings unchanged.
 * @param {Analysis} analysis
 */
export function* computeOptionScores({ input, requested, report }) {
  /** @type {Record<string, ScoreResult[]>} */
  const results = {};
  for (const [name, { options }] of Object.entries(SETTINGS)) {
    results[name] = [];
    for (const option of options) {
      if (option === requested[name]) {
        results[name].push(report.scores.weighted.b);
        continue;
      }
      const { pairing } = preparePairing(input, mergeSettings(requested, { [name]: option }));
      yield;
      results[name].push(yield* scorePairingInSteps(pairing));
      yield;
    }
  }
  return results;
}
