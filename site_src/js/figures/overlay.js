// A and B, side by side or overlaid. Line width and colour intensity increase as speed decreases.

import {
  computeCurveSegments,
  createBadge,
  createProjection,
  getTransformedTrace,
} from "../charts/ink.js";
import {
  createGroup,
  createLabel,
  createSvgElement,
  insetBox,
  mountPlot,
  splitBox,
} from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { computeStepLengths, getStrokeSpans, sumSequentially } from "../method/trace-arrays.js";
import { findElement } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

const SHADE_COUNT = 16;
// A single step's speed is mostly sensor noise, so speed is averaged over a window.
const SPEED_HALF_WINDOW_MS = 16;
const OVERLAY_SIDES = /** @type {const} */ (["a", "b"]);

/** @param {HTMLElement} figure @returns {View} */
function mountOverlay(figure) {
  /** @type {HTMLInputElement} */
  const overlayCheckbox = findElement("input", figure);
  /** @type {TraceArrays[]} */
  let traces = [];
  const drawPlot = mountPlot(findElement(".plot", figure), renderOverlay);
  overlayCheckbox.addEventListener("change", () =>
    drawPlot({ traces, isSeparated: !overlayCheckbox.checked }),
  );
  return ({ prepared }) => {
    traces = prepared.slice(0, 2).map(getTransformedTrace);
    drawPlot({ traces, isSeparated: !overlayCheckbox.checked });
  };
}

/** @param {{traces: TraceArrays[], isSeparated: boolean}} data @param {Box} box */
function renderOverlay({ traces, isSeparated }, box) {
  const speeds = traces.map(computeSmoothedSpeeds);
  const sortedSpeeds = new Float64Array(speeds.flat()).sort();
  // At least twice the median, so that a constant speed maps to the middle of the scale.
  const maxSpeed =
    Math.max(
      sortedSpeeds[Math.floor(0.95 * sortedSpeeds.length)],
      2 * sortedSpeeds[sortedSpeeds.length >> 1],
    ) || 1;
  const plotBox = insetBox(box, 14, 14, 52, 14);
  const boxes = isSeparated ? splitBox(plotBox, box.width > 600, 0.5, 28) : [plotBox, plotBox];
  const projections = boxes.map((traceBox) => createProjection(traces, traceBox));
  const widthScale = Math.min(1.25, 0.6 + box.width / 1400);
  const groups = traces.map((trace, k) => {
    const pathDataByShade = Array.from({ length: SHADE_COUNT }, () => "");
    for (const { index, move, curve } of computeCurveSegments(trace, projections[k])) {
      pathDataByShade[
        Math.min(Math.floor((SHADE_COUNT * speeds[k][index]) / maxSpeed), SHADE_COUNT - 1)
      ] += move + curve;
    }
    return createGroup(
      { class: OVERLAY_SIDES[k], opacity: k ? 0.85 : 1 },
      ...pathDataByShade.map((d, shade) => createShadedPath(d, shade, widthScale)).reverse(),
    );
  });
  return [
    ...groups,
    ...traces.map((trace, k) =>
      createBadge(OVERLAY_SIDES[k], computeBadgePosition(trace, projections[k], k ? 1 : -1)),
    ),
    renderLegend(box, widthScale),
  ];
}

/**
 * Returns a position behind the first sample, offset to `side` (1 or -1) so that badges do not overlap.
 * @param {TraceArrays} trace @param {import("../charts/ink.js").Projection} project @param {number} side
 * @returns {Point}
 */
function computeBadgePosition(trace, project, side) {
  const [x, y] = project(trace, 0);
  const [laterX, laterY] = project(trace, Math.ceil(trace.x.length / 50));
  const angle = Math.atan2(y - laterY, x - laterX) + 0.65 * side;
  return [Math.max(x + 16 * Math.cos(angle), 10), Math.max(y + 16 * Math.sin(angle), 10)];
}

/** @param {string} d @param {number} shade @param {number} widthScale */
function createShadedPath(d, shade, widthScale) {
  const slowness = 1 - shade / (SHADE_COUNT - 1);
  const element = createSvgElement("path", {
    class: "shaded",
    d,
    "stroke-width": widthScale * (1.3 + 5.5 * slowness ** 2),
  });
  element.style.setProperty("--intensity", `${50 + 50 * slowness}%`);
  return element;
}

/** @param {Box} box @param {number} widthScale */
function renderLegend({ width, height }, widthScale) {
  const [left, step] = [width / 2 - 64, 128 / SHADE_COUNT];
  const ramps = OVERLAY_SIDES.map((side, k) => {
    const segments = Array.from({ length: SHADE_COUNT }, (_, shade) =>
      createShadedPath(
        `M${left + shade * step},${height - 22 + 12 * k}h${step}`,
        shade,
        widthScale,
      ),
    );
    return createGroup({ class: side }, ...segments.reverse());
  });
  return createGroup(
    {},
    ...ramps,
    createLabel("end", [left - 12, height - 12], MESSAGES.overlay.slow),
    createLabel("", [left + 138, height - 12], MESSAGES.overlay.fast),
  );
}

/** @param {TraceArrays} trace */
function computeSmoothedSpeeds(trace) {
  const { t } = trace;
  const lengths = computeStepLengths(trace);
  return getStrokeSpans(trace).flatMap(([start, end]) =>
    t.slice(start, end).map((time, k) => {
      let from = start + k;
      let to = from;
      while (
        from > start &&
        time - t[from] < SPEED_HALF_WINDOW_MS &&
        start + k - from < SPEED_HALF_WINDOW_MS
      )
        from--;
      while (
        to < end - 1 &&
        t[to] - time < SPEED_HALF_WINDOW_MS &&
        to - start - k < SPEED_HALF_WINDOW_MS
      )
        to++;
      return sumSequentially(lengths, from + 1, to + 1) / Math.max(t[to] - t[from], 1);
    }),
  );
}

registerFigure("overlay", mountOverlay);
