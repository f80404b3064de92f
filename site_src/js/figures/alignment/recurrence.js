// Steps through the DTW recurrence on a small matrix, using the method's own implementation.

import { createLinearScale, getXRange } from "../../charts/axes.js";
import { findMinIndex } from "../../charts/selection.js";
import {
  createCircle,
  createGroup,
  createLabel,
  createPath,
  createRect,
  formatPolyline,
  insetBox,
  mountPlot,
  splitBox,
} from "../../charts/svg.js";
import { MESSAGES } from "../../core/messages.js";
import { TOY_SERIES } from "../../core/page-data.js";
import { renderPlaceholders } from "../../core/placeholders.js";
import { runAllSteps } from "../../core/steps.js";
import { sumSequentially } from "../../method/trace-arrays.js";
import { computeAccumulatedCosts, findOptimalPath, wrapCostMatrix } from "../../method/warping.js";
import { updateBindings } from "../../ui/bindings.js";
import { findElement, onAction } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

const SIZE = TOY_SERIES.a.length;
const COSTS = TOY_SERIES.a.map((a) => TOY_SERIES.b.map((b) => (a - b) ** 2));
const ACCUMULATED_COSTS = runAllSteps(computeAccumulatedCosts(...wrapCostMatrix(COSTS))).slice(
  0,
  (SIZE + 1) ** 2,
);
const OPTIMAL_PATH = findOptimalPath(...wrapCostMatrix(COSTS))?.path ?? [];
/** @type {WarpingPath} */
const DIAGONAL_PATH = TOY_SERIES.a.map((_, i) => [i, i]);

/** @param {Point} cell */
const getAccumulatedCost = ([i, j]) => ACCUMULATED_COSTS[(i + 1) * (SIZE + 1) + j + 1];
/** @param {WarpingPath} cells */
const sumPathCosts = (cells) => sumSequentially(cells.map(([i, j]) => COSTS[i][j]));

/** @param {HTMLElement} figure @returns {View} */
function mountRecurrence(figure) {
  /** @type {HTMLInputElement} */
  const slider = findElement("input", figure);
  const drawPlot = mountPlot(findElement(".plot", figure), renderRecurrence);
  const moveSlider = (offset = 0) => {
    slider.valueAsNumber += offset;
    const filledCount = slider.valueAsNumber;
    const [i, j] = getCellAtStep(Math.min(filledCount, SIZE ** 2 - 1));
    const stage = filledCount === SIZE ** 2 ? "done" : filledCount ? "filling" : "first";
    const previous = getAccumulatedCost([i, j]) - COSTS[i][j];
    updateBindings({
      toy: {
        stage,
        a: TOY_SERIES.a[i],
        b: TOY_SERIES.b[j],
        cost: COSTS[i][j],
        previous,
        total: getAccumulatedCost([i, j]),
      },
    });
    drawPlot(filledCount);
  };
  slider.addEventListener("input", () => moveSlider());
  onAction("back", () => moveSlider(-1), figure);
  onAction("next", () => moveSlider(1), figure);
  onAction("finish", () => moveSlider(SIZE ** 2), figure);
  return () => moveSlider();
}

/** @param {number} step @returns {Point} */
function getCellAtStep(step) {
  return [Math.floor(step / SIZE), step % SIZE];
}

/** @param {number} step @param {Box} box */
function renderRecurrence(step, box) {
  const isHorizontal = box.width > 560;
  const [seriesBox, matrixBox] = splitBox(box, isHorizontal, isHorizontal ? 0.5 : 0.4, 24);
  return [renderSeriesPair(step, seriesBox), renderMatrixCells(step, matrixBox)];
}

/** @param {number} step @param {Box} outerBox */
function renderSeriesPair(step, outerBox) {
  const isDone = step === SIZE ** 2;
  const box = insetBox(outerBox, 40, 16, 12, 36);
  const xScale = createLinearScale([0, SIZE - 1], getXRange(box));
  const maximum = Math.max(...TOY_SERIES.a, ...TOY_SERIES.b);
  /** @param {number[]} values @param {Box} laneBox @returns {Point[]} */
  const projectValues = (values, laneBox) =>
    values.map((value, i) => [
      xScale(i),
      laneBox.top + laneBox.height * (1 - (value - 1) / (maximum - 1)),
    ]);
  const [a, b] = splitBox(box, false, 0.5, 40).map((laneBox, k) =>
    projectValues(k ? TOY_SERIES.b : TOY_SERIES.a, laneBox),
  );
  const pairs = isDone ? OPTIMAL_PATH : DIAGONAL_PATH;
  /** @param {"a" | "b"} side @param {Point[]} points */
  const renderSeries = (side, points) =>
    createGroup(
      { class: side },
      createPath("series", formatPolyline(points)),
      createLabel("name", [outerBox.left, points[0][1] + 5], MESSAGES.names[side]),
      ...points.flatMap(([px, py], i) => [
        createCircle("node", [px, py], 11),
        createLabel("value middle", [px, py + 5], String(TOY_SERIES[side][i])),
      ]),
    );
  return createGroup(
    {},
    createLabel(
      "title",
      [outerBox.left, outerBox.top + 14],
      renderPlaceholders(MESSAGES.toy_titles[isDone ? "warped" : "lockstep"], {
        cost: sumPathCosts(pairs),
      }),
    ),
    createPath(
      isDone ? "route" : "links",
      pairs.map(([i, j]) => formatPolyline([a[i], b[j]])).join(""),
    ),
    renderSeries("a", a),
    renderSeries("b", b),
  );
}

/** @param {number} step @param {Box} box */
function renderMatrixCells(step, box) {
  const cellSize = (Math.min(box.width, box.height) - 2) / (SIZE + 0.6);
  const left = box.left + (box.width - cellSize * (SIZE - 0.6)) / 2;
  const top = box.top + 0.6 * cellSize;
  /** @param {Point} cell @returns {Point} */
  const getCellCenter = ([i, j]) => [left + (j + 0.5) * cellSize, top + (i + 0.5) * cellSize];
  const [row, column] = getCellAtStep(step);
  const isDone = step === SIZE ** 2;
  /** @type {WarpingPath} */
  const predecessors = [
    [row - 1, column - 1],
    [row - 1, column],
    [row, column - 1],
  ];
  const bestPredecessor = predecessors[findMinIndex(predecessors.map(getAccumulatedCost))];
  /** @param {WarpingPath} cells @param {Point} cell */
  const containsCell = (cells, cell) =>
    cells.some((candidate) => String(candidate) === String(cell));
  const cells = COSTS.flat().flatMap((cost, k) => {
    const cell = getCellAtStep(k);
    const [x, y] = getCellCenter(cell);
    const isChosen = containsCell(isDone ? OPTIMAL_PATH : [bestPredecessor, [row, column]], cell);
    const state = isChosen
      ? "chosen"
      : !isDone && containsCell(predecessors, cell)
        ? "candidate"
        : "";
    return [
      createRect(
        `cell ${state}`,
        insetBox(
          { left: x - cellSize / 2, top: y - cellSize / 2, width: cellSize, height: cellSize },
          1.5,
        ),
      ),
      createLabel("small", [x - cellSize / 2 + 6, y - cellSize / 2 + 14], String(cost)),
      k <= step && createLabel("total middle", [x, y + 10], String(getAccumulatedCost(cell))),
    ];
  });
  const headers = DIAGONAL_PATH.flatMap(([k]) => [
    createLabel(
      "name a middle",
      [left - 0.3 * cellSize, getCellCenter([k, 0])[1] + 5],
      String(TOY_SERIES.a[k]),
    ),
    createLabel("name b middle", [getCellCenter([0, k])[0], top - 8], String(TOY_SERIES.b[k])),
  ]);
  const currentCellBox = {
    left: left + column * cellSize,
    top: top + row * cellSize,
    width: cellSize,
    height: cellSize,
  };
  return createGroup(
    {},
    ...cells,
    ...headers,
    !isDone && createRect("current", insetBox(currentCellBox, 1.5)),
  );
}

registerFigure("recurrence", mountRecurrence);
