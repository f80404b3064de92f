// Replays A and B side by side, with a progress bar for each.
import { createLinearScale, getXRange } from "../charts/axes.js";
import { computeProgress, createProjection, getTransformedTrace } from "../charts/ink.js";
import {
  computeDotInterval,
  computeMaxDuration,
  createReplay,
  interpolateAtTime,
  Playback,
} from "../charts/replay.js";
import { findMinIndex } from "../charts/selection.js";
import {
  createGroup,
  createLabel,
  createPath,
  insetBox,
  mountPlot,
  splitBox,
} from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { formatValue } from "../core/placeholders.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement, setText } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

const TIME_STEP_COUNT = 500;

/** @param {HTMLElement} figure @returns {View} */
function mountRace(figure) {
  const playback = new Playback(figure);
  const drawPlot = mountPlot(
    findElement(".plot", figure),
    (/** @type {TraceArrays[]} */ traces, box) => {
      const boxes = splitBox(insetBox(box, 12, 12, 84, 12), box.width > 600, 0.5, 32);
      const lanes = boxes.map((inkBox, k) =>
        renderLane(traces, k, inkBox, insetBox(box, box.height - 42 + 22 * k, 48, 0, 24)),
      );
      playback.setTargets(lanes.flatMap(({ targets }) => targets));
      return [
        createLabel("title", [0, box.height - 58], MESSAGES.race.progress),
        ...lanes.map(({ group }) => group),
      ];
    },
  );

  return function* ({ prepared }) {
    const traces = prepared.slice(0, 2).map(getTransformedTrace);
    const duration = computeMaxDuration(traces);
    const { fraction, ...gap } = findWidestGap(traces, duration);
    yield;
    playback.reset(duration, gap.leader ? fraction : 1);
    drawPlot(traces);
    updateBindings({
      race: { ...gap, time: duration * fraction, dot_interval_ms: computeDotInterval(duration) },
    });
  };
}

/** @param {TraceArrays[]} traces @param {number} duration */
function findWidestGap(traces, duration) {
  const [a, b] = traces.map((trace) => {
    const progress = computeProgress(trace);
    return Array.from(
      { length: TIME_STEP_COUNT + 1 },
      (_, k) => 100 * interpolateAtTime(trace, progress, (duration * k) / TIME_STEP_COUNT),
    );
  });
  const index = findMinIndex(a.map((percent, k) => -Math.abs(percent - b[k])));
  const leader = a[index] > b[index] ? "a" : "b";
  return {
    fraction: index / TIME_STEP_COUNT,
    leader: Math.abs(a[index] - b[index]) < 1 ? null : leader,
    // Round like the bar labels, so that the caption agrees with them.
    lead: Math.abs(Math.round(a[index]) - Math.round(b[index])),
  };
}

/** @param {TraceArrays[]} traces @param {number} index @param {Box} inkBox @param {Box} barBox */
function renderLane(traces, index, inkBox, barBox) {
  const [trace, side] = [traces[index], "ab"[index]];
  const dotInterval = computeDotInterval(computeMaxDuration(traces));
  const { elements, seekTo } = createReplay(trace, createProjection(traces, inkBox), dotInterval);
  const progress = computeProgress(trace);
  const scale = createLinearScale([0, 1], getXRange(barBox));
  /** @param {number} fraction */
  const formatBar = (fraction) => `M${barBox.left},${barBox.top}H${scale(fraction)}`;
  const bar = createPath("bar", "");
  const percentLabel = createLabel("", [scale(1) + 10, barBox.top + 4], "");
  /** @param {number} time */
  const updateBar = (time) => {
    const fraction = interpolateAtTime(trace, progress, time);
    bar.setAttribute("d", formatBar(fraction));
    setText(percentLabel, `${formatValue(100 * fraction, "0")}%`);
  };
  const group = createGroup(
    { class: side },
    ...elements,
    createLabel("name halo", [inkBox.left - 12, inkBox.top + 4], MESSAGES.names[side]),
    createPath("bar track", formatBar(1)),
    bar,
    createLabel("name", [0, barBox.top + 4], MESSAGES.names[side]),
    percentLabel,
  );
  return { group, targets: [seekTo, updateBar] };
}

registerFigure("race", mountRace);
