// The pace gap of A and B among those of real signatures.
import { getReferenceCorpus } from "../analysis/distributions.js";
import { hasMeasurablePace } from "../analysis/pace.js";
import { createPaceMarker, renderPaceRuler } from "../charts/ruler.js";
import { mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @param {HTMLElement} figure @returns {View} */
function mountPaceRuler(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderPaceRuler);
  return ({ input, report: { finding } }) =>
    drawPlot({
      histogram: getReferenceCorpus(input.traces[0]).pace,
      markers: hasMeasurablePace(finding)
        ? [createPaceMarker("b", MESSAGES.names.pair, finding)]
        : [],
    });
}

registerFigure("pace-ruler", mountPaceRuler);
