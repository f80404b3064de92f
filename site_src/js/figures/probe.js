// Blends A's timing into the probe's, and shows the samples before and after resampling.
import {
  computeProgress,
  createProjection,
  formatTracePath,
  getTransformedTrace,
} from "../charts/ink.js";
import { getQuantityTitle, renderProfile } from "../charts/profile-chart.js";
import { computeDotInterval, computeMaxDuration, formatTimeDots } from "../charts/replay.js";
import {
  createGroup,
  createLabel,
  createPath,
  divideBox,
  formatDots,
  insetBox,
  mountPlot,
  splitBox,
} from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { computeChannels } from "../method/channels.js";
import { preparePairing } from "../method/compare.js";
import { computePacePercent, scoreUnrestrictedShape } from "../method/finding.js";
import { createProbe } from "../method/probe.js";
import { mergeSettings } from "../method/score.js";
import { getStrokeSpans } from "../method/trace-arrays.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

/** The fraction of A's line that the resampling figure enlarges. */
const DETAIL_FRACTION = 0.25;

/**
 * Prepares A with arc-length resampling, which both figures illustrate whatever is set.
 * @param {Analysis} analysis
 */
function prepareResampledA({ input, requested }) {
  const { prepared, pairing } = preparePairing(
    input,
    mergeSettings(requested, { resampling: "arc" }),
  );
  return { a: prepared[0], pairing };
}

/** @param {HTMLElement} figure @returns {View} */
function mountProbe(figure) {
  /** @type {HTMLInputElement} */
  const slider = findElement("input", figure);
  const drawPlot = mountPlot(findElement(".plot", figure), renderProbe);
  /** @type {ReturnType<typeof prepareResampledA>} */
  let resampled;
  const redrawPlot = () => {
    const { a, pairing } = resampled;
    const { points } = a.channels;
    const evenTimes = createProbe(a, pairing.settings).points.t;
    const t = points.t.map((time, i) => time + slider.valueAsNumber * (evenTimes[i] - time));
    const b = computeChannels({ ...points, t }, a.frame.diagonal / a.frame.divisor);
    const blended = { ...pairing, b };
    const { score, path } = scoreUnrestrictedShape(blended);
    updateBindings({ probe: { shape: score, pace_percent: computePacePercent(blended, path) } });
    drawPlot({ pairing: blended, ink: getTransformedTrace(a) });
  };
  slider.addEventListener("input", redrawPlot);
  return (analysis) => {
    resampled = prepareResampledA(analysis);
    redrawPlot();
  };
}

/** @param {{pairing: Pairing, ink: TraceArrays}} data @param {Box} box */
function renderProbe({ pairing: { a, b, settings }, ink }, box) {
  const isWide = box.width > 600;
  const [inksBox, chartBox] = splitBox(box, false, isWide ? 0.52 : 0.56);
  const duration = computeMaxDuration([a.points]);
  const curves = [
    { side: "a", label: MESSAGES.names.a, values: a.speed, points: a.points },
    { side: "probe", label: MESSAGES.names.probe, values: b.speed, points: b.points },
  ];
  const inks = divideBox(inksBox, 2, isWide).map((inkBox, k) => {
    const { side, label, points } = curves[k];
    const project = createProjection([ink], insetBox(inkBox, 8));
    return createGroup(
      { class: side },
      createPath("ink faint", formatTracePath(ink, project)),
      createPath("dots", formatTimeDots(points, project, computeDotInterval(duration), duration)),
      createLabel("name halo", [inkBox.left, inkBox.top + 14], label),
    );
  });
  const title = getQuantityTitle("speed", settings);
  return [
    ...inks,
    ...renderProfile({ points: a.points, curves, shaded: [a.speed, b.speed], title }, chartBox),
  ];
}

/** @param {HTMLElement} figure @returns {View} */
function mountResampling(figure) {
  const drawPlot = mountPlot(
    findElement(".plot", figure),
    (/** @type {PreparedTrace} */ a, box) => {
      const [samples, points] = [getTransformedTrace(a), a.channels.points].map(cropTrace);
      return divideBox(box, 2, true).map((inkBox, k) => {
        const trace = k ? points : samples;
        const project = createProjection([samples], insetBox(inkBox, 28, 8, 8));
        return createGroup(
          { class: "a" },
          createPath("guide", formatTracePath(samples, project)),
          createPath("dots", formatDots(trace.x.map((_, i) => project(trace, i)))),
          createLabel(
            "title middle",
            [inkBox.left + inkBox.width / 2, 13],
            MESSAGES.resampling[k ? "points" : "samples"],
          ),
        );
      });
    },
  );
  return (analysis) => drawPlot(prepareResampledA(analysis).a);
}

/**
 * Returns the first `DETAIL_FRACTION` of `trace`, up to the first sample beyond it.
 * @param {TraceArrays} trace @returns {TraceArrays}
 */
function cropTrace(trace) {
  const end = computeProgress(trace).findIndex((fraction) => fraction > DETAIL_FRACTION) + 1;
  const starts = getStrokeSpans(trace).flatMap(([start]) => (start < end ? [start] : []));
  return { ...trace, x: trace.x.slice(0, end), y: trace.y.slice(0, end), bounds: [...starts, end] };
}

registerFigure("probe", mountProbe);
registerFigure("resampling", mountResampling);
