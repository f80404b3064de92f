// The example's A beside its synthetic tracing and a repeat. A guess reveals and replays them.
import { createProjection, formatTracePath } from "../charts/ink.js";
import {
  computeDotInterval,
  computeMaxDuration,
  createReplay,
  Playback,
} from "../charts/replay.js";
import {
  createGroup,
  createLabel,
  createPath,
  divideBox,
  insetBox,
  mountPlot,
} from "../charts/svg.js";
import { MESSAGES } from "../core/messages.js";
import { EXAMPLE_EXTRAS, EXAMPLE_TRACES } from "../core/page-data.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { createTraceArrays } from "../method/trace-arrays.js";
import { updateBindings } from "../ui/bindings.js";
import { findElement, onAction } from "../ui/dom.js";
import { registerFigure } from "../ui/views.js";

const LOOKALIKE_SIDES = ["a", "third", "repeat"];

/** @param {HTMLElement} figure @returns {View} */
function mountLookalikes(figure) {
  const { tracing, repeats } = /** @type {import("../core/page-data.js").Extras} */ (
    EXAMPLE_EXTRAS
  );
  const traces = [EXAMPLE_TRACES[0], tracing, repeats[0]].map(createTraceArrays);
  const duration = computeMaxDuration(traces);
  const playback = new Playback(figure);

  const drawPlot = mountPlot(
    findElement(".plot", figure),
    (/** @type {boolean} */ isRevealed, box) => {
      /** @type {((time: number) => void)[]} */
      const targets = [];
      const lanes = divideBox(box, 3, box.width > 600).map((laneBox, k) => {
        const project = createProjection(traces, insetBox(laneBox, 24, 8, 8));
        const labels = MESSAGES.lookalikes[isRevealed ? "revealed" : "hidden"];
        const text = renderPlaceholders(labels[LOOKALIKE_SIDES[k]], {
          time: computeMaxDuration([traces[k]]),
        });
        const label = createLabel("name", [laneBox.left, laneBox.top + 14], text);
        if (!isRevealed)
          return createGroup(
            { class: k ? "" : "a" },
            createPath("ink", formatTracePath(traces[k], project)),
            label,
          );
        const { elements, seekTo } = createReplay(traces[k], project, computeDotInterval(duration));
        targets.push(seekTo);
        return createGroup({ class: LOOKALIKE_SIDES[k] }, ...elements, label);
      });
      playback.setTargets(targets);
      return lanes;
    },
  );

  onAction(
    "guess",
    (button) => {
      updateBindings({ guess: button.dataset.outcome });
      playback.reset(duration, 1);
      drawPlot(true);
      playback.button.focus({ preventScroll: true });
      if (!matchMedia("(prefers-reduced-motion)").matches) playback.play();
    },
    figure,
  );
  updateBindings({ guess: null });
  drawPlot(false);
  // The figure always shows the example, so no analysis changes it.
  return () => {};
}

registerFigure("lookalikes", mountLookalikes);
