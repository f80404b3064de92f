// The motion scores of the attempt and the tracing, among those of real signatures.
import { computePercentile, getReferenceCorpus, rankValue } from "../analysis/distributions.js";
import { dependOnTraces, getEssayTraces, getLabelKey } from "../analysis/essay-traces.js";
import { compareWithA } from "../analysis/pace.js";
import { createLogAxis } from "../charts/axes.js";
import { renderRuler } from "../charts/ruler.js";
import { mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { computeMotionResult, computeReferenceDistances } from "../method/motion.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @typedef {import("../core/page-data.js").Histogram} Histogram */
/** @typedef {import("../charts/ruler.js").Marker} Marker */

/** @param {HTMLElement} figure @returns {View} */
function mountMotionRuler(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderMotionRuler);
  return function* (analysis) {
    const traces = getEssayTraces(analysis);
    const { references } = traces;
    const histogram = getReferenceCorpus(references[0]).motion[references.length];
    const problem = yield* findReferenceProblem(analysis, references);
    /** @type {Record<string, unknown>} */
    const motion = { count: references.length, problem };
    /** @type {Marker[]} */
    const markers = [];
    for (const role of /** @type {const} */ (["attempt", "tracing"])) {
      const trace = traces[role];
      if (!trace || problem) continue;
      const { score, is_replay } = yield* computeMotionResult(references, trace);
      const labelKey = getLabelKey(role, trace);
      if (is_replay) {
        motion[role] = { role: `${role}_replay` };
        continue;
      }
      motion[role] = { score, role: labelKey, ...rankValue(histogram, score) };
      const side = role === "tracing" ? "third" : role;
      markers.push({ side, value: score, label: MESSAGES.names[labelKey] });
    }
    updateBindings({ motion });
    drawPlot({ histogram, markers });
    // This fills the cache, so that a first attempt waits only for its own alignments.
    yield* computeReferenceDistances(references);
  };
}

/**
 * Returns why `references` are not the repeats that the real distributions assume, or null.
 * @param {Analysis} analysis @param {Trace[]} references
 */
function* findReferenceProblem(analysis, references) {
  const codes = [];
  for (const reference of references.slice(1)) {
    codes.push(compareWithA(analysis, reference).finding.lead);
    yield;
  }
  if (codes.every((code) => code === "copy")) return "copy";
  return codes.includes("different-marks") ? "different-marks" : null;
}

/** @param {{histogram: Histogram, markers: Marker[]}} data @param {Box} box */
function renderMotionRuler({ histogram, markers }, box) {
  const values = [
    computePercentile(histogram, "repeat", 10),
    computePercentile(histogram, "forger", 90),
    ...markers.map(({ value }) => value),
  ];
  return renderRuler(histogram, markers, box, (range) =>
    createLogAxis(
      [Math.min(...values) / 1.15, Math.max(...values) * 1.15],
      range,
      MESSAGES.ruler.motion_axis,
    ),
  );
}

registerFigure("motion-ruler", mountMotionRuler, dependOnTraces("tracing", "repeats", "attempt"));
