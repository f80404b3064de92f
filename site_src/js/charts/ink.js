// Renders traces as SVG.

import { MESSAGES } from "../core/messages.js";
import { applyTransform } from "../method/space.js";
import {
  computeExtent,
  computeNorm,
  computeStepLengths,
  getStrokeSpans,
} from "../method/trace-arrays.js";
import { createCircle, createGroup, createLabel, formatPoint } from "./svg.js";

/** @typedef {(trace: TraceArrays, i: number) => Point} Projection */

/**
 * Returns the captured samples, rotated, translated and scaled like the resampled points.
 * @param {PreparedTrace} prepared
 */
export function getTransformedTrace({ captured, frame }) {
  return applyTransform(captured, frame);
}

/**
 * Returns a projection that fits the common bounding box of `traces` in the center of `box`.
 * @param {TraceArrays[]} traces @param {Box} box @returns {Projection}
 */
export function createProjection(traces, box) {
  const [left, right] = computeExtent(traces.flatMap((trace) => computeExtent(trace.x)));
  const [top, bottom] = computeExtent(traces.flatMap((trace) => computeExtent(trace.y)));
  const scale = Math.min(box.width / (right - left), box.height / (bottom - top));
  return (trace, i) => [
    box.left + box.width / 2 + scale * (trace.x[i] - (left + right) / 2),
    box.top + box.height / 2 + scale * (trace.y[i] - (top + bottom) / 2),
  ];
}

/**
 * Returns quadratic Bezier segments, each with one sample as its control point. A sample within a
 * few pixels of the previous control point is skipped.
 * @param {TraceArrays} trace @param {Projection} project
 */
export function computeCurveSegments(trace, project) {
  const minDistance = trace.x.length > 2000 ? 4 : 1.5;
  const segments = [];
  for (const [start, end] of getStrokeSpans(trace)) {
    let [controlPoint, index] = [project(trace, start), start];
    let startPoint = controlPoint;
    for (let i = start + 1; i <= end; i++) {
      const next = i < end ? project(trace, i) : controlPoint;
      if (
        i < end - 1 &&
        computeNorm(next[0] - controlPoint[0], next[1] - controlPoint[1]) < minDistance
      )
        continue;
      /** @type {Point} */
      const endPoint = [(controlPoint[0] + next[0]) / 2 + 0.01, (controlPoint[1] + next[1]) / 2];
      segments.push({
        index,
        move: `M${formatPoint(startPoint)}`,
        curve: `Q${formatPoint(controlPoint)} ${formatPoint(endPoint)}`,
        isStrokeStart: index === start,
      });
      startPoint = endPoint;
      controlPoint = next;
      index = i;
    }
  }
  return segments;
}

/** @param {ReturnType<typeof computeCurveSegments>} segments */
export function joinSegments(segments) {
  return segments
    .map(({ isStrokeStart, move, curve }) => (isStrokeStart ? move + curve : curve))
    .join("");
}

/** @param {TraceArrays} trace @param {Projection} project */
export function formatTracePath(trace, project) {
  return joinSegments(computeCurveSegments(trace, project));
}

/**
 * Returns the cumulative arc length at each sample, as a fraction of the total.
 * @param {TraceArrays} trace
 */
export function computeProgress(trace) {
  let totalLength = 0;
  const cumulativeLengths = computeStepLengths(trace).map((length) => {
    totalLength += length;
    return totalLength;
  });
  return cumulativeLengths.map((length) => length / (totalLength || 1));
}

/**
 * Creates a circled letter, so that a trace is not identified by colour alone.
 * @param {"a" | "b"} side @param {Point} center
 */
export function createBadge(side, [x, y]) {
  return createGroup(
    { class: `badge ${side}` },
    createCircle("", [x, y], 9),
    createLabel("middle", [x, y + 4], MESSAGES.names[side]),
  );
}
