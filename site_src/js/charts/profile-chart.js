// Curves of a quantity along A's line, with the area between some of them shaded.
import { MESSAGES } from "../core/messages.js";
import { computeExtent, getStrokeSpans } from "../method/trace-arrays.js";
import { createLinearScale, createValueAxis, getXRange, renderAxes } from "./axes.js";
import { computeProgress } from "./ink.js";
import {
  createGroup,
  createLabel,
  createPath,
  createSvgElement,
  formatPolyline,
  insetBox,
} from "./svg.js";

/**
 * @typedef {object} Profile
 * @property {TraceArrays} points the points of A, with which every array of values is aligned
 * @property {{side: string, label: string, values: number[]}[]} curves
 * @property {number[][]} shaded the curves whose envelope is shaded
 * @property {string} title the title of the y axis
 * @property {string} [shadedLabel] the label of the envelope, if its curves are not drawn
 */

/**
 * Returns the axis title of `quantity`, whose unit depends on the `scale` setting.
 * @param {string} quantity @param {Settings} settings
 */
export function getQuantityTitle(quantity, { scale }) {
  return MESSAGES.profile_chart[scale ? "scaled" : "unscaled"][quantity];
}

/** @param {Profile} profile @param {Box} outerBox */
export function renderProfile({ points, curves, shaded, title, shadedLabel }, outerBox) {
  const box = insetBox(outerBox, 46, 16, 42, 34);
  const allValues = [...curves.map(({ values }) => values), ...shaded].flat();
  // Clip outliers, so that they do not compress the y axis.
  const magnitudes = new Float64Array(allValues.map(Math.abs)).sort();
  const clipLimit = 2.5 * magnitudes[Math.floor(0.95 * magnitudes.length)] || Infinity;
  const [minimum, maximum] = computeExtent(allValues);
  const yAxis = createValueAxis(
    [Math.max(Math.min(minimum, 0), -clipLimit), 1.05 * Math.min(maximum, clipLimit)],
    box,
    "",
  );
  const scale = createLinearScale([0, 1], getXRange(box));
  /** @type {[number, string][]} */
  const ticks = [0, 25, 50, 75, 100].map((percent) => [percent / 100, `${percent}%`]);
  const positions = computeProgress(points).map(scale);
  /** @param {number[]} values @returns {Point[]} */
  const projectValues = (values) => values.map((value, i) => [positions[i], yAxis.scale(value)]);
  const [lower, upper] = [Math.min, Math.max].map((select) =>
    projectValues(positions.map((_, i) => select(...shaded.map((values) => values[i])))),
  );
  const { left, top, width, height } = insetBox(box, -2);
  const clipped = createSvgElement(
    "svg",
    { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` },
    createPath(shadedLabel ? "envelope" : "gap", formatPolyline([...lower, ...upper.reverse()])),
    ...curves.map(({ side, values }) => {
      const curve = projectValues(values);
      const strokes = getStrokeSpans(points).map((span) => formatPolyline(curve.slice(...span)));
      return createPath(`series ${side}`, strokes.join(""));
    }),
  );
  return [
    createLabel("title", [0, outerBox.top + 13], title),
    renderAxes(box, { scale, ticks, title: MESSAGES.profile_chart.distance_axis }, yAxis),
    clipped,
    renderKey(shadedLabel ? [{ side: "repeat", label: shadedLabel }, ...curves] : curves, box),
  ];
}

/**
 * Renders each curve's name beside a sample of its line, along the top of the plot.
 * @param {{side: string, label: string}[]} entries @param {Box} box
 */
function renderKey(entries, box) {
  const y = box.top - 14;
  let x = 0;
  return createGroup(
    {},
    ...entries.map(({ side, label }) => {
      const start = x;
      x += 34 + 6.4 * label.length;
      return createGroup(
        { class: side },
        createPath(side === "repeat" ? "bar faint" : "series", `M${start + 4},${y}h14`),
        createLabel("key-name", [start + 24, y + 4], label),
      );
    }),
  );
}
