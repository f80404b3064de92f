import { formatValue } from "../core/placeholders.js";
import { createGroup, createLabel, createPath, formatPolyline } from "./svg.js";

/** @typedef {{scale: (value: number) => number, ticks: [number, string][], title: string}} Axis */

/** @param {Point} domain @param {Point} range */
export function createLinearScale([low, high], [start, end]) {
  return (/** @type {number} */ value) =>
    start + ((end - start) * (value - low)) / (high - low || 1);
}

/** @param {Point} domain @param {Point} range */
export function createLogScale([low, high], range) {
  const scale = createLinearScale([Math.log(low), Math.log(high)], range);
  return (/** @type {number} */ value) => scale(Math.log(value));
}

/** @param {Box} box @returns {Point} */
export function getXRange(box) {
  return [box.left, box.left + box.width];
}

/** @param {Box} box @returns {Point} */
export function getYRange(box) {
  return [box.top + box.height, box.top];
}

/**
 * Creates a linear y axis over `domain`, with ticks at round numbers.
 * @param {Point} domain @param {Box} box @param {string} title @returns {Axis}
 */
export function createValueAxis([low, maximum], box, title) {
  const high = maximum - low > 1e-6 ? maximum : low + 1;
  const powerOfTen = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step =
    powerOfTen *
    ([1, 2, 5].find((multiplier) => (high - low) / (multiplier * powerOfTen) <= 5) ?? 10);
  const ticks = [];
  for (let k = Math.ceil(low / step); k * step <= high; k++) ticks.push(createTick(k * step));
  return { scale: createLinearScale([low, high], getYRange(box)), ticks, title };
}

/** @param {Point} domain @param {Point} range @param {string} title @returns {Axis} */
export function createLogAxis([low, high], range, title) {
  const decades = Math.log10(high / low);
  const sparseMultipliers = decades < 2.5 ? [1, 2, 5] : [1];
  const multipliers = decades < 0.9 ? [1, 1.5, 2, 3, 5, 7] : sparseMultipliers;
  const ticks = [];
  for (let k = Math.floor(Math.log10(low)); 10 ** k <= high; k += Math.ceil(decades / 6)) {
    const values = multipliers.map((multiplier) => multiplier * 10 ** k);
    ticks.push(...values.filter((value) => low <= value && value <= high).map(createTick));
  }
  return { scale: createLogScale([low, high], range), ticks, title };
}

/** @param {number} value @returns {[number, string]} */
function createTick(value) {
  const magnitude = Math.abs(value);
  const isExtreme = magnitude >= 1e5 || (magnitude > 0 && magnitude < 1e-3);
  return [
    value,
    isExtreme ? Number(value.toPrecision(2)).toExponential().replace("+", "") : formatValue(value),
  ];
}

/**
 * Renders grid lines, ticks and titles around `box`. The y title is horizontal, above the plot.
 * @param {Box} box @param {Axis | null} xAxis @param {Axis | null} yAxis
 */
export function renderAxes(box, xAxis, yAxis) {
  const [left, right] = getXRange(box);
  const bottom = box.top + box.height;
  const elements = [
    createPath(
      "axis",
      formatPolyline([
        [left, bottom],
        [right, bottom],
      ]),
    ),
  ];
  if (yAxis) {
    elements.push(createLabel("title", [0, box.top - 14], yAxis.title));
    for (const [value, text] of yAxis.ticks) {
      elements.push(
        createPath("grid", `M${left},${yAxis.scale(value)}H${right}`),
        createLabel("end", [left - 6, yAxis.scale(value) + 4], text),
      );
    }
  }
  if (xAxis) {
    elements.push(createLabel("title middle", [(left + right) / 2, bottom + 36], xAxis.title));
    for (const [value, text] of xAxis.ticks) {
      elements.push(
        createPath("axis", `M${xAxis.scale(value)},${bottom}v4`),
        createLabel("middle", [xAxis.scale(value), bottom + 17], text),
      );
    }
  }
  return createGroup({}, ...elements);
}
