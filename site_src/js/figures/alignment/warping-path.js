// The cost matrix beside the two traces. A path step selected in either plot is shown in both.

import { paintCostMatrix, renderMatrix } from "../../charts/cost-matrix.js";
import {
  createBadge,
  createProjection,
  formatTracePath,
  getTransformedTrace,
} from "../../charts/ink.js";
import { bindSelection, describeSelection, findMinIndex } from "../../charts/selection.js";
import {
  createGroup,
  createPath,
  formatDots,
  formatPolyline,
  insetBox,
  mountPlot,
  splitBox,
} from "../../charts/svg.js";
import { RELAXATIONS } from "../../core/constants.js";
import { computeAllowedColumns, LocalCosts } from "../../method/cost.js";
import { getResultOrRelaxed, overrideSettings } from "../../method/score.js";
import { computeNorm } from "../../method/trace-arrays.js";
import { updateBindings } from "../../ui/bindings.js";
import { findElement, findElements } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

/** @typedef {{pairing: Pairing, costs: LocalCosts, warpingPath: WarpingPath, traces: TraceArrays[]}} Alignment */

const MAX_LINKS = 48;

/**
 * Returns the pairing and the weighted result of A against B, relaxed if there is no path.
 * @param {Analysis} analysis
 */
export function getWeightedAlignment({ pairings, report }) {
  const result = report.scores.weighted.b;
  const pairing = overrideSettings(pairings.b, result.no_path ? RELAXATIONS[result.no_path] : {});
  return { pairing, result: getResultOrRelaxed(result) };
}

/** @param {HTMLElement} figure @returns {View} */
function mountAlignment(figure) {
  const containers = findElements(".plot", figure);
  /** @type {HTMLCanvasElement} */
  const canvas = findElement("canvas", figure);
  const cursors = containers.map(() => ({
    lines: createPath("cursor", ""),
    ends: createPath("cursor-ends", ""),
  }));
  /** For each plot and each path step, the positions of its markers. @type {Point[][][]} */
  const positions = [[], []];
  /** @type {Alignment} */
  let alignment;
  let selectedIndex = 0;

  /** @param {number} index */
  const selectStep = (index) => {
    if (!alignment) return;
    selectedIndex = index;
    const [i, j] = alignment.warpingPath[index];
    const context = { selection: { i: i + 1, j: j + 1, cost: alignment.costs.at(i, j) } };
    containers.forEach((container, k) => {
      const ends = positions[k][index];
      if (!ends) return;
      cursors[k].lines.setAttribute(
        "d",
        k ? formatPolyline(ends) : `M24,${ends[0][1]}H${ends[0][0]}V24`,
      );
      cursors[k].ends.setAttribute("d", formatDots(ends));
      describeSelection(container, index, alignment.warpingPath.length, context);
    });
    updateBindings(context);
  };
  containers.forEach((container, k) => {
    const findNearestIndex = (/** @type {Point} */ [x, y]) =>
      findMinIndex(
        positions[k].map((ends) =>
          Math.min(...ends.map((end) => computeNorm(end[0] - x, end[1] - y))),
        ),
      );
    const matrixOptions = {
      isDownward: true,
      getPosition: (/** @type {number} */ index) => positions[0][index]?.[0],
    };
    bindSelection(container, findNearestIndex, selectStep, k ? {} : matrixOptions);
  });

  const drawMatrix = mountPlot(
    containers[0],
    (/** @type {Alignment} */ { pairing, warpingPath }, box) => {
      const { elements, getCellCenter } = renderMatrix(pairing, warpingPath, box);
      positions[0] = warpingPath.map((step) => [getCellCenter(step)]);
      selectStep(selectedIndex);
      return [...elements, cursors[0].lines, cursors[0].ends];
    },
  );
  const drawTraces = mountPlot(
    containers[1],
    (/** @type {Alignment} */ { pairing, warpingPath, traces }, box) => {
      const [projectA, projectB] = splitBox(insetBox(box, 14), false, 0.5, 24).map((traceBox) =>
        createProjection(traces, traceBox),
      );
      positions[1] = warpingPath.map(([i, j]) => [
        projectA(pairing.a.points, i),
        projectB(pairing.b.points, j),
      ]);
      const linkInterval = Math.ceil(warpingPath.length / MAX_LINKS);
      selectStep(selectedIndex);
      return [
        createPath(
          "links faint",
          positions[1]
            .filter((_, k) => k % linkInterval === 0)
            .map(formatPolyline)
            .join(""),
        ),
        createGroup(
          {},
          createPath("ink a", formatTracePath(traces[0], projectA)),
          createPath("ink b", formatTracePath(traces[1], projectB)),
        ),
        createBadge("a", projectA(traces[0], 0)),
        createBadge("b", projectB(traces[1], 0)),
        cursors[1].lines,
        cursors[1].ends,
      ];
    },
  );

  return function* (analysis) {
    const { pairing, result } = getWeightedAlignment(analysis);
    paintCostMatrix(canvas, pairing);
    yield;
    alignment = {
      pairing,
      costs: new LocalCosts(pairing),
      warpingPath: result.path,
      traces: analysis.prepared.slice(0, 2).map(getTransformedTrace),
    };
    selectedIndex = Math.floor(0.4 * result.path.length);
    drawMatrix(alignment);
    drawTraces(alignment);
    const hasForbiddenCells = computeAllowedColumns(pairing).some(
      ([start, end]) => end - start < pairing.b.speed.length,
    );
    updateBindings({ aligned: { ...result, has_forbidden_cells: hasForbiddenCells } });
  };
}

registerFigure("alignment", mountAlignment);
