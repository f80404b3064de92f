// A ruler: one band per group of real signatures, crossed by the reader's values.
import { computePercentile } from "../analysis/distributions.js";
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { createLinearScale, getXRange, renderAxes } from "./axes.js";
import { createGroup, createLabel, createPath, insetBox } from "./svg.js";

/** @typedef {import("../core/page-data.js").Histogram} Histogram */
/** @typedef {{side: string, value: number, label: string}} Marker */

/** The width of a bold character, in pixels, by the class of its label. */
const CHARACTER_WIDTHS = { name: 8.4, "key-name": 7.2 };

/**
 * Renders the ruler of pace gaps.
 * @param {{histogram: Histogram, markers: Marker[]}} data @param {Box} box
 */
export function renderPaceRuler({ histogram, markers }, box) {
  const maximum = Math.max(
    computePercentile(histogram, "forger", 90),
    100,
    ...markers.map(({ value }) => value + 5),
  );
  const step = maximum > 130 || box.width < 480 ? 50 : 25;
  return renderRuler(histogram, markers, box, (range) => ({
    scale: createLinearScale([0, maximum], range),
    ticks: Array.from({ length: maximum / step + 1 }, (_, k) => [k * step, `${k * step}%`]),
    title: MESSAGES.ruler.pace_axis,
  }));
}

/**
 * Creates the marker of a pace gap.
 * @param {string} side @param {string} name @param {{pace_percent: number}} finding @returns {Marker}
 */
export function createPaceMarker(side, name, { pace_percent: value }) {
  return { side, value, label: renderPlaceholders(MESSAGES.ruler.pace_marker, { name, value }) };
}

/**
 * @param {Histogram} histogram @param {Marker[]} markers @param {Box} outerBox
 * @param {(range: Point) => import("./axes.js").Axis} createAxis
 */
export function renderRuler(histogram, markers, outerBox, createAxis) {
  const groups = /** @type {import("../core/page-data.js").Group[]} */ (
    Object.keys(histogram.counts)
  );
  const labelLength = Math.max(...groups.map((group) => MESSAGES.groups[group].length));
  const box = insetBox(
    outerBox,
    26,
    20,
    40,
    Math.min(CHARACTER_WIDTHS["key-name"] * labelLength + 12, outerBox.width / 2),
  );
  const [left, right] = getXRange(box);
  const axis = createAxis([left, right]);
  /** @param {number} value */
  const getX = (value) => Math.min(Math.max(axis.scale(value), left), right);

  const bands = groups.map((group, row) => {
    const y = box.top + ((row + 0.5) * box.height) / groups.length;
    /** @param {number} percent */
    const getPercentileX = (percent) => getX(computePercentile(histogram, group, percent));
    return createGroup(
      { class: `group-${group}` },
      createLabel("group-name end", [left - 10, y + 4], MESSAGES.groups[group]),
      createPath("band faint", `M${getPercentileX(10)},${y}H${getPercentileX(90)}`),
      createPath("band", `M${getPercentileX(25)},${y}H${getPercentileX(75)}`),
      createPath("median", `M${getPercentileX(50)},${y - 6}v12`),
    );
  });

  const labelClass = outerBox.width < 400 ? "key-name" : "name";
  const sorted = markers.toSorted((first, second) => first.value - second.value);
  const centers = separateLabels(
    sorted.map(({ value }) => getX(value)),
    sorted.map(({ label }) => CHARACTER_WIDTHS[labelClass] * label.length + 12),
    outerBox.width,
  );
  const needles = sorted.map(({ side, value, label }, k) => {
    const line = `M${getX(value)},${box.top - 5}v${box.height + 5}`;
    return createGroup(
      { class: side, "data-marker": side },
      createPath("route-halo", line),
      createPath("ink", line),
      createLabel(`${labelClass} middle`, [centers[k], box.top - 12], label),
    );
  });
  return [renderAxes(box, axis, null), ...bands, ...needles];
}

/**
 * Returns label centers near the ascending `positions`, without overlap and within `maxRight`.
 * @param {number[]} positions @param {number[]} widths @param {number} maxRight
 */
function separateLabels(positions, widths, maxRight) {
  const centers = [...positions];
  let edge = maxRight;
  for (let k = centers.length - 1; k >= 0; k--) {
    centers[k] = Math.min(centers[k], edge - widths[k] / 2);
    edge = centers[k] - widths[k] / 2;
  }
  edge = 0;
  return centers.map((center, k) => {
    edge = Math.max(center + widths[k] / 2, edge + widths[k]);
    return edge - widths[k] / 2;
  });
}
