// Numbers A's sharpest turns, and shows where pairing by index puts each number on B.
import { alignValues, compareWithA } from "../../analysis/pace.js";
import { createProjection, formatTracePath, getTransformedTrace } from "../../charts/ink.js";
import { findMinIndex } from "../../charts/selection.js";
import {
  createCircle,
  createGroup,
  createLabel,
  createPath,
  divideBox,
  formatDots,
  insetBox,
  mountPlot,
} from "../../charts/svg.js";
import { MESSAGES } from "../../core/messages.js";
import { updateBindings } from "../../ui/bindings.js";
import { findElement } from "../../ui/dom.js";
import { registerFigure } from "../../ui/views.js";

/** @typedef {{i: number, lockstep: number, warped: number}} Landmark point indices: of A, then of B */

const LANDMARK_COUNT = 4;

/** @param {HTMLElement} figure @returns {View} */
function mountLockstep(figure) {
  const drawPlot = mountPlot(findElement(".plot", figure), renderLockstep);
  return (analysis) => {
    const { pairing, path } = compareWithA(analysis, analysis.input.traces[1]);
    const [lastA, lastB] = path[path.length - 1];
    const warpedIndices = alignValues(path, [...pairing.b.speed.keys()]);
    const landmarks = findSharpestTurns(pairing.a).map((i) => ({
      i,
      lockstep: Math.round((i * lastB) / lastA),
      warped: Math.round(warpedIndices[i]),
    }));
    const miss = Math.max(...landmarks.map(({ lockstep, warped }) => Math.abs(lockstep - warped)));
    updateBindings({ lockstep: { miss } });
    drawPlot({ pairing, landmarks, inks: analysis.prepared.slice(0, 2).map(getTransformedTrace) });
  };
}

/**
 * Returns the index of the sharpest turn in each of up to `LANDMARK_COUNT` equal parts of a trace.
 * @param {Channels} channels
 */
function findSharpestTurns({ cos, sin }) {
  const straightness = cos.slice(1).map((next, i) => next * cos[i] + sin[i + 1] * sin[i]);
  const partLength = Math.ceil(straightness.length / LANDMARK_COUNT);
  const indices = [];
  for (let start = 0; start < straightness.length; start += partLength)
    indices.push(start + findMinIndex(straightness.slice(start, start + partLength)));
  return indices;
}

/** @param {{pairing: Pairing, landmarks: Landmark[], inks: TraceArrays[]}} data @param {Box} box */
function renderLockstep({ pairing, landmarks, inks }, box) {
  return divideBox(box, 2, box.width > 600).map((inkBox, k) => {
    const side = k ? "b" : "a";
    const { points } = pairing[side];
    const project = createProjection(inks, insetBox(inkBox, 30, 12, 12));
    const misses = landmarks.flatMap(({ lockstep, warped }) => {
      if (!k || lockstep === warped) return [];
      const [start, end] = [Math.min(lockstep, warped), Math.max(lockstep, warped) + 1];
      const bounds = [start, ...points.bounds.filter((i) => start < i && i < end), end];
      return [
        createPath("miss", formatTracePath({ ...points, bounds }, project)),
        createPath("miss-end", formatDots([project(points, warped)])),
      ];
    });
    const badges = landmarks.map(({ i, lockstep }, number) => {
      const [x, y] = project(points, k ? lockstep : i);
      return createGroup(
        { class: "badge" },
        createCircle("", [x, y], 9),
        createLabel("middle", [x, y + 4], String(number + 1)),
      );
    });
    return createGroup(
      { class: side },
      createPath("ink faint", formatTracePath(inks[k], project)),
      ...misses,
      ...badges,
      createLabel("name", [inkBox.left, inkBox.top + 14], MESSAGES.lockstep[side]),
    );
  });
}

registerFigure("lockstep", mountLockstep);
