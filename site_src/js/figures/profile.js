// Speed, acceleration or pressure along the line, for A and B.
import { alignValues, compareWithA } from "../analysis/pace.js";
import { getQuantityTitle, renderProfile } from "../charts/profile-chart.js";
import { mountPlot } from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { computeAcceleration } from "../method/channels.js";
import { findElement, findElements } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** @type {Record<string, (channels: Channels) => number[]>} */
const QUANTITIES = {
  speed: ({ speed }) => speed,
  acceleration: computeAcceleration,
  pressure: ({ pressure }) => pressure,
};

/** @param {HTMLElement} figure @returns {View} */
function mountProfile(figure) {
  /** @type {HTMLInputElement[]} */
  const options = findElements("input", figure);
  const [speedOption, , pressureOption] = options;
  const drawPlot = mountPlot(findElement(".plot", figure), renderProfile);
  /** @type {import("../analysis/pace.js").Comparison} */
  let comparison;
  const redrawPlot = () => {
    const { pairing, path } = comparison;
    const quantity = (options.find((option) => option.checked) ?? speedOption).value;
    const a = QUANTITIES[quantity](pairing.a);
    const b = alignValues(path, QUANTITIES[quantity](pairing.b));
    drawPlot({
      points: pairing.a.points,
      curves: [
        { side: "a", label: MESSAGES.names.a, values: a },
        { side: "b", label: MESSAGES.names.b, values: b },
      ],
      shaded: [a, b],
      title: getQuantityTitle(quantity, pairing.settings),
    });
  };
  figure.addEventListener("change", redrawPlot);
  return function* (analysis) {
    const nextComparison = compareWithA(analysis, analysis.input.traces[1]);
    yield;
    pressureOption.disabled = analysis.input.pressureFlags.slice(0, 2).includes(false);
    if (pressureOption.disabled && pressureOption.checked) speedOption.checked = true;
    comparison = nextComparison;
    redrawPlot();
  };
}

registerFigure("profile", mountProfile);
