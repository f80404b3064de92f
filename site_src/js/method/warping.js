// Step 11: the minimum-cost path through a cost matrix (Sakoe and Chiba, 1978).
// biome-ignore-all lint/complexity/useMathMinMax: Math.min checks for NaN and -0, which is slower
import { TOLERANCE } from "../core/constants.js";
import { runAllSteps } from "../core/steps.js";

/** @typedef {{row(i: number, start: number, end: number, output: Float64Array, offset: number): void}} CostMatrix */

export const ROWS_PER_STEP = 128;

/** The matrix of the last finished alignment, for the next to reuse. @type {Float64Array | null} */
let spareMatrix = null;

/**
 * Returns the minimum cost of reaching each cell, with a leading row and column of padding. The
 * result is valid until the next call. Yields between steps of ROWS_PER_STEP rows.
 * @param {CostMatrix} costs @param {Point[]} allowed each row's column range
 * @param {number} m the column count
 */
export function* computeAccumulatedCosts(costs, allowed, m) {
  const width = m + 1;
  const size = (allowed.length + 1) * width;
  const accumulated =
    spareMatrix && spareMatrix.length >= size ? spareMatrix : new Float64Array(size);
  spareMatrix = null;
  accumulated.fill(Infinity, 0, width)[0] = 0;
  for (let i = 0; i < allowed.length; i++) {
    if (i > 0 && i % ROWS_PER_STEP === 0) yield;
    accumulateCostRow(accumulated, width, costs, i, allowed[i]);
  }
  spareMatrix = accumulated;
  return accumulated;
}

/** @param {Float64Array} accumulated @param {number} width @param {CostMatrix} costs @param {number} i @param {Point} columns */
function accumulateCostRow(accumulated, width, costs, i, [start, end]) {
  const previousRow = i * width + 1;
  const currentRow = previousRow + width;
  accumulated.fill(Infinity, currentRow - 1, currentRow - 1 + width);
  costs.row(i, start, end, accumulated, currentRow);
  let diagonal = accumulated[previousRow + start - 1];
  let left = Infinity;
  for (let j = start; j < end; j++) {
    const up = accumulated[previousRow + j];
    const minimum = diagonal < up ? diagonal : up;
    left = accumulated[currentRow + j] + (minimum < left ? minimum : left);
    accumulated[currentRow + j] = left;
    diagonal = up;
  }
}

/**
 * Returns the minimum total cost and its path, or null if every path has infinite cost.
 * Ties prefer the diagonal step, then the step along the first axis.
 * @param {CostMatrix} costs @param {Point[]} allowed @param {number} m
 */
export function findOptimalPath(costs, allowed, m) {
  return runAllSteps(findOptimalPathInSteps(costs, allowed, m));
}

/** @param {CostMatrix} costs @param {Point[]} allowed @param {number} m */
export function* findOptimalPathInSteps(costs, allowed, m) {
  const accumulated = yield* computeAccumulatedCosts(costs, allowed, m);
  const width = m + 1;
  let [i, j] = [allowed.length, m];
  const cost = accumulated[i * width + j];
  if (cost === Infinity) return null;
  const tolerance = TOLERANCE * (1 + cost);
  /** @type {WarpingPath} */
  const path = [];
  while (i > 0 && j > 0) {
    path.push([i - 1, j - 1]);
    const index = i * width + j;
    const diagonal = accumulated[index - width - 1];
    const up = accumulated[index - width];
    const left = accumulated[index - 1];
    const threshold = Math.min(diagonal, up, left) + tolerance;
    if (diagonal <= threshold) {
      i--;
      j--;
    } else if (up <= threshold) i--;
    else j--;
  }
  return { cost, path: path.reverse() };
}

/**
 * Returns the arguments of `findOptimalPath` for an explicit matrix with every cell allowed.
 * @param {number[][]} rows @returns {[CostMatrix, Point[], number]}
 */
export function wrapCostMatrix(rows) {
  /** @type {CostMatrix} */
  const matrix = { row: (i, _start, _end, output, offset) => output.set(rows[i], offset) };
  return [matrix, rows.map((row) => [0, row.length]), rows[0].length];
}
