import { SHAPE_WEIGHTS, WINDOWS } from "../core/constants.js";
import { formatValue } from "../core/placeholders.js";
import { scorePairings } from "../method/compare.js";

/**
 * Returns the four scores for each of `WINDOWS`, keyed by the formatted window.
 * @param {Analysis} analysis
 */
export function* computeWindowScores({ pairings: { b, probe } }) {
  /** @type {Record<string, object>} */
  const scoresByWindow = {};
  for (const window of WINDOWS) {
    scoresByWindow[formatValue(window)] = {
      weighted: yield* scorePairings({ b, probe }, { window }),
      shape: yield* scorePairings({ b, probe }, { ...SHAPE_WEIGHTS, window }),
    };
  }
  return scoresByWindow;
}
