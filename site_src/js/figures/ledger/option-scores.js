// Shows, under each option of each setting, the weighted score that it would give.
// Bound elements for all the options would add about 2 KB to the compressed page.
import { computeOptionScores } from "../../analysis/option-scores.js";
import { MESSAGES } from "../../core/messages.js";
import { formatValue, renderPlaceholders } from "../../core/placeholders.js";
import { getResultOrRelaxed } from "../../method/score.js";
import { findElements } from "../../ui/dom.js";
import { registerView } from "../../ui/views.js";

/** @param {Analysis} analysis */
function* renderOptionScores(analysis) {
  for (const [name, results] of Object.entries(yield* computeOptionScores(analysis))) {
    findElements(`.option [name="${name}"] ~ small`).forEach((element, index) => {
      element.replaceChildren(...createScoreSpans(results[index]));
    });
  }
}

/**
 * Returns the score after its cautions. With no path, these are those of the relaxed score.
 * @param {ScoreResult} result
 */
function createScoreSpans(result) {
  /** @param {string} className @param {string} textContent */
  const createSpan = (className, textContent) =>
    Object.assign(document.createElement("span"), { className, textContent });
  const { score, cautions } = getResultOrRelaxed(result);
  const cautionSpans = cautions.map((code) => createSpan("caution", MESSAGES.caution_labels[code]));
  if (!result.no_path) return [...cautionSpans, createSpan("number", formatValue(score, "score"))];
  const relaxation = MESSAGES.relaxed_labels[result.no_path];
  return [
    createSpan("number", MESSAGES.controls.no_path),
    ...cautionSpans,
    createSpan(
      "relaxed",
      renderPlaceholders(MESSAGES.controls.relaxed_score, { relaxation, score }),
    ),
  ];
}

registerView(renderOptionScores, { isSlow: true });
