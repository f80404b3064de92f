// Step 5: a five-point quadratic Savitzky-Golay filter on x and y, within each stroke.
import { SMOOTHING_COEFFICIENTS, SMOOTHING_DIVISOR } from "../core/constants.js";
import { getStrokeSpans } from "./trace-arrays.js";

/** @param {TraceArrays} trace @returns {TraceArrays} */
export function smoothCoordinates(trace) {
  const radius = SMOOTHING_COEFFICIENTS.length >> 1;
  /** @param {number[]} values */
  const applyFilter = (values) => {
    const result = values.slice();
    for (const [start, end] of getStrokeSpans(trace)) {
      for (let i = start + radius; i < end - radius; i++) {
        const sum = SMOOTHING_COEFFICIENTS.reduce(
          (total, coefficient, k) => total + coefficient * values[i + k - radius],
          0,
        );
        result[i] = sum / SMOOTHING_DIVISOR;
      }
    }
    return result;
  };
  return { ...trace, x: applyFilter(trace.x), y: applyFilter(trace.y) };
}
