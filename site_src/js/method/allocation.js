// Step 2: allocate two points to every stroke, and the remainder in proportion to weight.
import { TOLERANCE } from "../core/constants.js";
import { sumSequentially } from "./trace-arrays.js";

/** @param {number} pointCount @param {number} strokeCount */
export function countSparePoints(pointCount, strokeCount) {
  return Math.max(pointCount - 2 * strokeCount, 0);
}

/** @param {number} pointCount @param {number[]} weights */
export function allocatePoints(pointCount, weights) {
  const spareCount = countSparePoints(pointCount, weights.length);
  const totalWeight = sumSequentially(weights);
  let cumulativeWeight = 0;
  let edge = 0;
  // Rounding the cumulative sum makes the shares add up to `spareCount`.
  return weights.map((weight) => {
    const previousEdge = edge;
    cumulativeWeight += weight;
    edge = Math.floor((spareCount * cumulativeWeight) / totalWeight + 0.5 + TOLERANCE);
    return 2 + edge - previousEdge;
  });
}
