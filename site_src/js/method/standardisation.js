// Step 8: standardise speed and pressure by the pooled median and MAD of A and B.
import { EPSILON } from "../core/constants.js";

/** @param {Channels} a @param {Channels} b @returns {Spreads} */
export function computeSpreads(a, b) {
  return {
    speed: computePooledSpread(a.speed, b.speed),
    pressure: computePooledSpread(a.pressure, b.pressure),
  };
}

/** @param {number} value @param {Spread} spread */
export function standardiseValue(value, spread) {
  return (value - spread.median) / spread.divisor;
}

/** @param {number[]} values */
export function computeMedian(values) {
  const sorted = new Float64Array(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} a @param {number[]} b */
function computePooledSpread(a, b) {
  const values = a.concat(b);
  const median = computeMedian(values);
  const mad = computeMedian(values.map((value) => Math.abs(value - median)));
  return { median, mad, divisor: Math.max(mad, EPSILON) };
}
