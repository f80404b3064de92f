// For shape, pace and motion: the forgeries accepted when a given share of repeats is rejected.
import { computePercentBelow, computePercentile, getBinValue } from "../analysis/distributions.js";
import { createLogAxis, getXRange, renderAxes } from "../charts/axes.js";
import { createLabel, createPath, formatPolyline, insetBox, mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { REFERENCE_CORPORA } from "../core/page-data.js";
import { sumSequentially } from "../method/trace-arrays.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @typedef {import("../core/page-data.js").Histogram} Histogram */

const MEASURES = /** @type {const} */ (["shape", "pace", "motion"]);
const GROUPS = /** @type {const} */ (["repeat", "forger"]);
const REFERENCE_COUNT = 5;

/** @param {HTMLElement} figure @returns {View} */
function mountThresholds(figure) {
  /** @type {HTMLInputElement} */
  const slider = findElement("input[type=range]", figure);
  const plots = MEASURES.map((measure) =>
    mountPlot(findElement(`[data-stage=${measure}] .plot`, figure), renderStage),
  );
  const redrawPlots = () => {
    /** @type {HTMLInputElement} */
    const corpusOption = findElement("input:checked", figure);
    const corpus = REFERENCE_CORPORA[corpusOption.value];
    const rejected = slider.valueAsNumber;
    /** @type {Record<string, unknown>} */
    const thresholds = { corpus: corpusOption.value, rejected };
    MEASURES.forEach((measure, k) => {
      const histogram = measure === "motion" ? corpus.motion[REFERENCE_COUNT] : corpus[measure];
      const threshold = computePercentile(histogram, "repeat", 100 - rejected);
      thresholds[measure] = computePercentBelow(histogram, "forger", threshold);
      plots[k]({ histogram, threshold, title: MESSAGES.thresholds.axes[measure] });
    });
    updateBindings({ thresholds });
  };
  figure.addEventListener("input", redrawPlots);
  redrawPlots();
  // The figure shows only real signatures, so no analysis changes it.
  return () => {};
}

/**
 * Renders repeats above the midline and forgeries below it, with each group's errors highlighted.
 * @param {{histogram: Histogram, threshold: number, title: string}} data @param {Box} outerBox
 */
function renderStage({ histogram, threshold, title }, outerBox) {
  const box = insetBox(outerBox, 4, 10, 40);
  const [left, right] = getXRange(box);
  const axis = createLogAxis(
    [computePercentile(histogram, "repeat", 0.5), computePercentile(histogram, "forger", 99.5)],
    [left, right],
    title,
  );
  const [midline, thresholdX] = [box.top + box.height / 2, axis.scale(threshold)];
  const fractions = GROUPS.map((group) => {
    const total = sumSequentially(histogram.counts[group]);
    return histogram.counts[group].map((count) => count / total);
  });
  const heightScale = box.height / 2 / Math.max(...fractions.flat());
  /** @param {number} k an index of `GROUPS` @param {number} start @param {number} end */
  const formatArea = (k, start, end) => {
    /** @param {number} index */
    const getX = (index) =>
      Math.min(Math.max(axis.scale(getBinValue(histogram, index)), start), end);
    /** @type {Point[]} */
    const outline = fractions[k].flatMap((fraction, bin) =>
      [bin, bin + 1].map(
        (edge) =>
          /** @type {Point} */ ([getX(edge), midline + (k ? 1 : -1) * heightScale * fraction]),
      ),
    );
    return formatPolyline([[start, midline], ...outline, [end, midline]]);
  };
  return [
    createPath("area group-repeat", formatArea(0, left, thresholdX)),
    createPath("area group-forger", formatArea(1, thresholdX, right)),
    createPath("errors", formatArea(0, thresholdX, right) + formatArea(1, left, thresholdX)),
    createPath("route-halo", `M${left},${midline}H${right}`),
    createPath("cursor", `M${thresholdX},${box.top}v${box.height}`),
    createLabel(
      "group-name group-repeat halo end",
      [right, box.top + 12],
      MESSAGES.thresholds.repeats,
    ),
    createLabel(
      "group-name group-forger halo",
      [left, box.top + box.height - 6],
      MESSAGES.thresholds.forgeries,
    ),
    renderAxes(box, axis, null),
  ];
}

registerFigure("thresholds", mountThresholds);
