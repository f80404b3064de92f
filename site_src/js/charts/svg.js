// SVG primitives. Plots use CSS pixel coordinates, so text and line widths do not scale.
import { enqueueJob } from "../state/queue.js";

/** @typedef {Node | string | false | null | undefined} Child a falsy child is skipped */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {Record<string, string | number>} attributes @param {Child[]} children */
export function createGroup(attributes, ...children) {
  return createSvgElement("g", attributes, ...children);
}

/** @param {string} className @param {string} pathData */
export function createPath(className, pathData) {
  return createSvgElement("path", { class: className, d: pathData });
}

/** @param {string} className @param {Point} position @param {string} text */
export function createLabel(className, [x, y], text) {
  return createSvgElement("text", { class: className, x, y }, text);
}

/** @param {string} className @param {Box} box */
export function createRect(className, { left, top, width, height }) {
  return createSvgElement("rect", { class: className, x: left, y: top, width, height });
}

/** @param {string} className @param {Point} center @param {number} radius */
export function createCircle(className, [cx, cy], radius) {
  return createSvgElement("circle", { class: className, cx, cy, r: radius });
}

/** Indexes `point`, because array destructuring is slow before the JIT compiles it. @param {Point} point */
export function formatPoint(point) {
  return `${Math.round(point[0] * 100) / 100},${Math.round(point[1] * 100) / 100}`;
}

/**
 * Returns path data for a polyline through `points`.
 * @param {Point[]} points
 */
export function formatPolyline(points) {
  return points.length ? `M${points.map(formatPoint).join("L")}` : "";
}

/**
 * Returns path data with a very short segment at each point, which round line caps show as a dot.
 * @param {Point[]} points
 */
export function formatDots(points) {
  return points.map((point) => `M${formatPoint(point)}h0.01`).join("");
}

/**
 * Shrinks `box` by the given margins, which default as in the CSS `margin` shorthand.
 * @param {Box} box @param {number} top @param {number} right @param {number} bottom @param {number} left
 * @returns {Box}
 */
export function insetBox(box, top, right = top, bottom = top, left = right) {
  return {
    left: box.left + left,
    top: box.top + top,
    width: box.width - left - right,
    height: box.height - top - bottom,
  };
}

/**
 * Splits `box` into two columns or two rows. The first takes `fraction` of the length after `gap`.
 * @param {Box} box @param {boolean} isHorizontal @returns {[Box, Box]}
 */
export function splitBox(box, isHorizontal, fraction = 0.5, gap = 16) {
  const length = (isHorizontal ? box.width : box.height) - gap;
  const [first, second] = [length * fraction + gap, length * (1 - fraction) + gap];
  return isHorizontal
    ? [insetBox(box, 0, second, 0, 0), insetBox(box, 0, 0, 0, first)]
    : [insetBox(box, 0, 0, second, 0), insetBox(box, first, 0, 0, 0)];
}

/**
 * Appends an SVG to `container`, and returns a function that renders data into it. The latest data
 * is rendered again when `container` is resized.
 * @template Data @param {HTMLElement} container @param {(data: Data, box: Box) => Child[]} render
 * @returns {(data: Data) => void}
 */
export function mountPlot(container, render) {
  const svg = container.appendChild(createSvgElement("svg", { "aria-hidden": "true" }));
  /** @type {Data | undefined} */
  let latestData;
  let box = { left: 0, top: 0, width: container.clientWidth, height: container.clientHeight };
  const redrawPlot = () => {
    if (latestData === undefined || !box.width) return;
    svg.setAttribute("viewBox", `0 0 ${box.width} ${box.height}`);
    svg.replaceChildren(...render(latestData, box).flatMap((child) => child || []));
  };
  new ResizeObserver(() => {
    if (box.width === container.clientWidth && box.height === container.clientHeight) return;
    box = { ...box, width: container.clientWidth, height: container.clientHeight };
    enqueueJob(container, redrawPlot);
  }).observe(container);
  return (data) => {
    latestData = data;
    redrawPlot();
  };
}

/**
 * Divides `box` into `count` equal columns or rows.
 * @param {Box} box @param {number} count @param {boolean} isHorizontal @returns {Box[]}
 */
export function divideBox(box, count, isHorizontal) {
  if (count === 1) return [box];
  const [first, rest] = splitBox(box, isHorizontal, 1 / count, isHorizontal ? 24 : 8);
  return [first, ...divideBox(rest, count - 1, isHorizontal)];
}
