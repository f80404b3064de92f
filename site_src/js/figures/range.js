// The envelope of the references' speeds, under the speed of the attempt and of the tracing.
import { dependOnTraces, getEssayTraces, getLabelKey } from "../analysis/essay-traces.js";
import { alignValues, compareWithA } from "../analysis/pace.js";
import { getQuantityTitle, renderProfile } from "../charts/profile-chart.js";
import { mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @param {HTMLElement} figure @returns {View} */
function mountRange(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderProfile);
  return function* (analysis) {
    const { references, tracing } = getEssayTraces(analysis);
    const { a, settings } = analysis.pairings.b;
    /** @param {Trace} trace */
    const alignSpeeds = (trace) => {
      const { pairing, path } = compareWithA(analysis, trace);
      return alignValues(path, pairing.b.speed);
    };
    const shaded = [a.speed];
    for (const reference of references.slice(1)) {
      shaded.push(alignSpeeds(reference));
      yield;
    }
    const label = tracing && MESSAGES.names[getLabelKey("tracing", tracing)];
    drawPlot({
      points: a.points,
      curves: tracing ? [{ side: "third", label, values: alignSpeeds(tracing) }] : [],
      shaded,
      shadedLabel: renderPlaceholders(MESSAGES.range.band, { count: references.length }),
      title: getQuantityTitle("speed", settings),
    });
  };
}

registerFigure("range", mountRange, dependOnTraces("tracing", "repeats"));
