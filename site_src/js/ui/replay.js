// Replays the example once when the page loads.
import { state, subscribeToState } from "../state/store.js";

/**
 * Redraws the traces of `pads` together at their true speed, until they end or the reader acts.
 * @param {import("../capture/pad.js").Pad[]} pads
 */
export function startReplay(pads) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const initialPads = state.pads;
  const durations = pads.map((pad) => {
    const strokes = pad.callbacks.getTrace()?.trace.strokes ?? [];
    return Number(strokes.at(-1)?.t.at(-1)) - strokes[0].t[0];
  });
  let frameId = 0;
  /** @type {number | undefined} */
  let startTime;
  const stopReplay = () => {
    if (!frameId) return;
    cancelAnimationFrame(frameId);
    frameId = 0;
    for (const pad of pads) {
      pad.replayTime = null;
      pad.redraw();
    }
  };
  /** @param {number} now */
  const advanceReplay = (now) => {
    startTime ??= now;
    frameId = requestAnimationFrame(advanceReplay);
    if (now - startTime > Math.max(...durations)) stopReplay();
    else for (const pad of pads) pad.advanceReplay(now - startTime);
  };
  for (const pad of pads) pad.replayTime = 0;
  frameId = requestAnimationFrame(advanceReplay);
  for (const type of ["pointerdown", "keydown", "click", "beforeprint"])
    addEventListener(type, stopReplay, { capture: true, once: true });
  subscribeToState(() => {
    if (state.pads !== initialPads) stopReplay();
  });
}
