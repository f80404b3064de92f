// The tracing on the pace ruler, and its speed over A's.
import { getReferenceCorpus } from "../analysis/distributions.js";
import { dependOnTraces, getEssayTraces, getLabelKey } from "../analysis/essay-traces.js";
import { rankTracing } from "../analysis/forgery.js";
import { alignValues, compareWithA, hasMeasurablePace } from "../analysis/pace.js";
import { getQuantityTitle, renderProfile } from "../charts/profile-chart.js";
import { createPaceMarker, renderPaceRuler } from "../charts/ruler.js";
import { mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @param {HTMLElement} figure @returns {View} */
function mountTracingRuler(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderPaceRuler);
  return (analysis) => {
    const { tracing } = getEssayTraces(analysis);
    if (!tracing) {
      updateBindings({ forgery: null });
      return;
    }
    const forgery = rankTracing(analysis, tracing);
    const role = getLabelKey("tracing", tracing);
    updateBindings({ forgery: { ...forgery, role } });
    const { finding } = analysis.report;
    drawPlot({
      histogram: getReferenceCorpus(analysis.input.traces[0]).pace,
      markers: [
        hasMeasurablePace(finding) && createPaceMarker("b", MESSAGES.names.b, finding),
        hasMeasurablePace(forgery.finding) &&
          createPaceMarker("third", MESSAGES.names[role], forgery.finding),
      ].flatMap((marker) => marker || []),
    });
  };
}

/** @param {HTMLElement} figure @returns {View} */
function mountTracingProfile(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderProfile);
  return (analysis) => {
    const { tracing } = getEssayTraces(analysis);
    if (!tracing) return;
    const { pairing, path } = compareWithA(analysis, tracing);
    const [a, traced] = [pairing.a.speed, alignValues(path, pairing.b.speed)];
    drawPlot({
      points: pairing.a.points,
      curves: [
        { side: "a", label: MESSAGES.names.a, values: a },
        { side: "third", label: MESSAGES.names[getLabelKey("tracing", tracing)], values: traced },
      ],
      shaded: [a, traced],
      title: getQuantityTitle("speed", pairing.settings),
    });
  };
}

registerFigure("tracing-ruler", mountTracingRuler, dependOnTraces("tracing"));
registerFigure("tracing", mountTracingProfile, dependOnTraces("tracing"));
