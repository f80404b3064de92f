// Replays traces in real time, leaving dots at equal intervals.
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { findElement, setText } from "../ui/dom.js";
import { createLinearScale } from "./axes.js";
import { computeCurveSegments, joinSegments } from "./ink.js";
import { createCircle, createPath, formatDots, formatPolyline } from "./svg.js";

/** @typedef {import("./ink.js").Projection} Projection */

const MAX_DOT_COUNT = 90;

/** @param {TraceArrays[]} traces */
export function computeMaxDuration(traces) {
  return Math.max(...traces.map(({ t }) => t[t.length - 1]));
}

/**
 * Returns the interval between dots, in milliseconds.
 * @param {number} duration
 */
export function computeDotInterval(duration) {
  return 50 * Math.max(1, Math.ceil(duration / MAX_DOT_COUNT / 50));
}

/**
 * Interpolates `column` linearly at `time`. Between strokes, returns the last pen-down value.
 * @param {TraceArrays} trace @param {number[]} column @param {number} time
 */
export function interpolateAtTime({ t, bounds }, column, time) {
  let i = 0;
  let upperIndex = t.length;
  while (upperIndex - i > 1) {
    const middle = (i + upperIndex) >> 1;
    if (t[middle] <= time) i = middle;
    else upperIndex = middle;
  }
  if (time < t[i] || bounds.includes(i + 1)) return column[i];
  return createLinearScale([t[i], t[i + 1]], [column[i], column[i + 1]])(time);
}

/** @param {TraceArrays} trace @param {Projection} project @param {number} time */
function getPenPosition(trace, project, time) {
  const [x, y] = [trace.x, trace.y].map((column) => [interpolateAtTime(trace, column, time)]);
  return project({ ...trace, x, y }, 0);
}

/**
 * Returns path data with a dot at the pen's position every `interval` ms, up to `time`.
 * @param {TraceArrays} trace @param {Projection} project @param {number} interval @param {number} time
 */
export function formatTimeDots(trace, project, interval, time) {
  return formatDots(
    Array.from({ length: time / interval + 1 }, (_, k) =>
      getPenPosition(trace, project, k * interval),
    ),
  );
}

/**
 * Returns the elements of one replayed trace, and a function that shows them at a time.
 * @param {TraceArrays} trace @param {Projection} project @param {number} dotInterval
 */
export function createReplay(trace, project, dotInterval) {
  const segments = computeCurveSegments(trace, project);
  const [ink, dots] = [createPath("ink", ""), createPath("dots", "")];
  const pen = createCircle("marker", [0, 0], 6);
  /** @param {number} time */
  const seekTo = (time) => {
    const position = getPenPosition(trace, project, time);
    const drawn = segments.filter(({ index }) => trace.t[index] <= time);
    const start = joinSegments(drawn.slice(0, -1)) || formatPolyline([position]);
    ink.setAttribute("d", `${start}${drawn.at(-1)?.isStrokeStart ? "M" : "L"}${position}`);
    dots.setAttribute("d", formatTimeDots(trace, project, dotInterval, time));
    pen.setAttribute("transform", `translate(${position})`);
  };
  return { elements: [createPath("guide", joinSegments(segments)), ink, dots, pen], seekTo };
}

/** The play button, slider and clock of the macro `render_playback_controls`. */
export class Playback {
  duration = 0;
  frameRequestId = 0;
  /** Whether the reader chose the position. If not, the button replays from the start. */
  canResume = false;
  /** @type {((time: number) => void)[]} */
  targets = [];

  /** @param {HTMLElement} figure */
  constructor(figure) {
    /** @type {HTMLInputElement} */
    this.slider = findElement("input[type=range]", figure);
    this.button = findElement(".play", figure);
    this.clock = findElement("output", figure);
    this.button.addEventListener("click", () => (this.frameRequestId ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.pause());
  }

  /** @param {number} duration @param {number} fraction the initial position, from 0 to 1 */
  reset(duration, fraction) {
    this.duration = duration;
    this.slider.valueAsNumber = fraction;
    this.pause(false);
  }

  /** @param {((time: number) => void)[]} targets each is called with the current time */
  setTargets(targets) {
    this.targets = targets;
    this.render();
  }

  play() {
    const offset = this.canResume ? this.duration * this.slider.valueAsNumber : 0;
    const startTime = performance.now() - offset;
    const advanceFrame = () => {
      this.slider.valueAsNumber = (performance.now() - startTime) / (this.duration || 1);
      this.render();
      if (this.slider.valueAsNumber < 1) this.frameRequestId = requestAnimationFrame(advanceFrame);
      else this.pause();
    };
    setText(this.button, MESSAGES.playback.pause);
    advanceFrame();
  }

  pause(canResume = this.slider.valueAsNumber < 1) {
    cancelAnimationFrame(this.frameRequestId);
    this.frameRequestId = 0;
    this.canResume = canResume;
    setText(this.button, MESSAGES.playback[canResume ? "resume" : "replay"]);
    this.render();
  }

  render() {
    const time = this.duration * this.slider.valueAsNumber;
    for (const seekTo of this.targets) seekTo(time);
    const text = renderPlaceholders(MESSAGES.playback.clock, { time });
    this.slider.setAttribute("aria-valuetext", text);
    setText(this.clock, text);
  }
}
