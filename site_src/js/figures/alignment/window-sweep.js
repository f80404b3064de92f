// The probe's shape score as the window narrows, on resampled points and on raw samples.

import { createLinearScale, createValueAxis, getXRange, renderAxes } from "../../charts/axes.js";
import {
  createGroup,
  createLabel,
  createPath,
  formatDots,
  formatPolyline,
  insetBox,
  mountPlot,
} from "../../charts/svg.js";
import { SHAPE_WEIGHTS } from "../../core/constants.js";
import { MESSAGES } from "../../core/messages.js";
import { preparePairing } from "../../method/compare.js";
import { createProbe } from "../../method/probe.js";
import {
  getResultOrRelaxed,
  mergeSettings,
  overrideSettings,
  scorePairing,
} from "../../method/score.js";
import { updateBindings } from "../../ui/bindings.js";
import { findElement } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

const SWEPT_WINDOWS = [null, 64, 32, 16, 8, 4, 2, 1];

/** @param {HTMLElement} figure @returns {View} */
function mountWindowSweep(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderWindowSweep);
  return function* ({ input, requested }) {
    /** @type {Record<"raw" | "arc", number[]>} */
    const curves = { raw: [], arc: [] };
    for (const resampling of /** @type {const} */ (["raw", "arc"])) {
      const { prepared, pairing } = preparePairing(input, mergeSettings(requested, { resampling }));
      const probePairing = { ...pairing, b: createProbe(prepared[0], pairing.settings) };
      for (const window of SWEPT_WINDOWS) {
        yield;
        curves[resampling].push(
          getResultOrRelaxed(
            scorePairing(overrideSettings(probePairing, { ...SHAPE_WEIGHTS, window })),
          ).score,
        );
      }
    }
    const [widest, narrowest] = [curves.raw[0], curves.raw[SWEPT_WINDOWS.length - 1]];
    updateBindings({ window_sweep: { widest, narrowest, increases: narrowest > widest + 1e-3 } });
    drawPlot(curves);
  };
}

/** @param {Record<"raw" | "arc", number[]>} curves @param {Box} outerBox */
function renderWindowSweep(curves, outerBox) {
  const box = insetBox(outerBox, 30, 12, 42, 40);
  const xScale = createLinearScale([0, SWEPT_WINDOWS.length - 1], getXRange(insetBox(box, 0, 8)));
  const yAxis = createValueAxis(
    [0, Math.max(1.1 * Math.max(...curves.raw), 0.01)],
    box,
    MESSAGES.window_sweep.y_axis,
  );
  /** @type {[number, string][]} */
  const ticks = SWEPT_WINDOWS.map((window, k) => [
    k,
    String(window ?? MESSAGES.window_sweep.no_window),
  ]);
  const series = Object.entries(curves).map(([name, scores]) => {
    /** @type {Point[]} */
    const points = scores.map((value, k) => [xScale(k), yAxis.scale(value)]);
    return createGroup(
      { class: name },
      createPath("series", formatPolyline(points)),
      createPath("dots large", formatDots(points)),
    );
  });
  const right = xScale(SWEPT_WINDOWS.length - 1);
  const rawLabelY = Math.min(
    yAxis.scale(curves.raw[SWEPT_WINDOWS.length - 1]) - 6,
    yAxis.scale(0) - 28,
  );
  return [
    renderAxes(box, { scale: xScale, ticks, title: MESSAGES.window_sweep.x_axis }, yAxis),
    ...series,
    createLabel("name raw halo end", [right - 12, rawLabelY], MESSAGES.window_sweep.raw),
    createLabel("name arc halo end", [right, yAxis.scale(0) - 10], MESSAGES.window_sweep.arc),
  ];
}

registerFigure("blindness", mountWindowSweep);
