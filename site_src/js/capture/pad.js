// A drawing surface for mouse, touch and pen. It decides which contacts are ink:
// - Only the tip or the primary button draws, and only one pointer at a time on all pads.
// - A pen discards a touch in progress, and replaces a trace of only tapped or cancelled touches.
// - A cancelled touch is a palm if it had not moved, or if the previous stroke was a pen's.
// - A tap does not replace an example or a trace opened from a file.
import { INPUTS } from "../core/constants.js";
import { MESSAGES } from "../core/messages.js";
import { PadCanvas } from "./pad-canvas.js";
import { appendStroke } from "./pad-trace.js";
import { extractSamples, roundToDecimals } from "./pointer-samples.js";
import { StrokeRecorder } from "./stroke-recorder.js";
import { getEventTimestamps } from "./timestamps.js";
import { getTimeOffset, pauseTraceClock, recordTimeOffset } from "./trace-clock.js";

/** @typedef {import("./pad-trace.js").PadTrace} PadTrace */

/**
 * The callbacks through which a pad reads and updates application state.
 * @typedef {object} PadCallbacks
 * @property {() => PadTrace | null} getTrace returns the trace to display
 * @property {() => number} getFileSize returns the size in bytes of the file that Save would write
 * @property {(padTrace: PadTrace) => void} onStroke receives the trace with a new stroke appended
 * @property {(message: string) => void} onNotice receives the reason why a stroke ended early
 * @property {(isDown: boolean) => void} [onContactChange] called when a stroke starts and ends
 * @property {(input: Input) => boolean} [validateInput] returns whether `input` may start a stroke
 * @property {() => PadTrace | null} [getGuide] returns a trace to display in the background
 */

/**
 * @typedef {object} ActiveStroke
 * @property {Pad} pad
 * @property {number} pointerId
 * @property {Input} input
 * @property {DOMRect} rect the pad's bounding rectangle at pointerdown
 * @property {number} pageTop the latest distance from the top of the document to the pad
 * @property {number} pixelRatio devicePixelRatio at pointerdown
 * @property {PadTrace | null} baseTrace the trace to append to, or null if the stroke starts one
 * @property {import("./pad-canvas.js").ViewTransform} transform the view of `baseTrace`
 * @property {StrokeRecorder} recorder
 */

/**
 * Shared by all pads, so that a palm on one pad cannot draw while a pen draws on another.
 * @type {ActiveStroke | null}
 */
let activeStroke = null;
/** The input type of the last stroke committed on any pad. @type {Input} */
let lastInput = "unknown";

/**
 * Commits the active stroke, if any, and excludes the time until the next stroke from its trace.
 * Call it before modifying a pad's trace in any other way.
 */
export function interruptDrawing() {
  activeStroke?.pad.commitStroke();
  pauseTraceClock();
}

/** If content above the active pad changed height, scrolls the pad back under the pointer. */
function cancelLayoutShift() {
  if (!activeStroke) return;
  const { top } = activeStroke.pad.element.getBoundingClientRect();
  if (Math.abs(top + scrollY - activeStroke.pageTop) < 0.5) return;
  activeStroke.pageTop = top + scrollY;
  scrollBy({ top: top - activeStroke.rect.top, behavior: "instant" });
}
new ResizeObserver(cancelLayoutShift).observe(document.body);

export class Pad {
  /**
   * @param {HTMLElement} element @param {PadCallbacks} callbacks
   * @param {{startsAtZero?: boolean}} [options] whether timestamps are relative to a trace's first sample
   */
  constructor(element, callbacks, { startsAtZero = false } = {}) {
    this.element = element;
    this.callbacks = callbacks;
    this.startsAtZero = startsAtZero;
    /** The elapsed time of a replay in milliseconds, or null. @type {number | null} */
    this.replayTime = null;
    this.canvas = new PadCanvas(element, () => this.redraw());
    element.addEventListener("pointerdown", (event) => this.handlePointerDown(event));
    addEventListener("pointermove", (event) => this.handlePointerMove(event));
    addEventListener("pointerup", (event) => this.handlePointerUp(event));
    addEventListener("pointercancel", (event) => this.handlePointerCancel(event));
    // On iPad, Scribble intercepts quick Pencil strokes unless touchstart is cancelled. On Windows,
    // a stationary pen opens the context menu.
    for (const type of ["touchstart", "contextmenu"]) {
      element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  /** @param {PointerEvent} event */
  isActivePointer(event) {
    return activeStroke?.pad === this && activeStroke.pointerId === event.pointerId;
  }

  /** @param {PointerEvent} event */
  handlePointerDown(event) {
    // The barrel button and the eraser also fire pointerdown.
    if (event.button !== 0) return;
    const input = INPUTS.find((type) => type === event.pointerType) ?? "unknown";
    if (activeStroke?.input === "touch" && input === "pen") {
      // Palm rejection: a pen takes priority over a touch in progress.
      activeStroke.pad.resetStroke();
    } else if (activeStroke?.pointerId === event.pointerId) {
      // A second pointerdown from the same pointer means that its pointerup was not delivered.
      activeStroke.pad.commitStroke();
    }
    if (activeStroke) return;
    event.preventDefault();
    if (this.callbacks.validateInput?.(input) === false) return;
    // setPointerCapture throws for the pointerId of a synthetic event.
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
    this.canvas.readContainerStyle();
    const padTrace = this.callbacks.getTrace();
    const isAppending = padTrace?.size && !(padTrace.mayBePalm && input === "pen");
    const baseTrace = isAppending ? padTrace : null;
    const strokes = baseTrace?.trace.strokes ?? [];
    const [startTime] = getEventTimestamps([event], event);
    let timeOffset = this.startsAtZero ? -roundToDecimals(startTime, 3) : 0;
    if (baseTrace) timeOffset = getTimeOffset(strokes[strokes.length - 1], startTime);
    const rect = this.element.getBoundingClientRect();
    activeStroke = {
      pad: this,
      pointerId: event.pointerId,
      input,
      rect,
      pageTop: rect.top + scrollY,
      pixelRatio: devicePixelRatio,
      baseTrace,
      transform: this.canvas.getDrawingTransform(baseTrace),
      recorder: new StrokeRecorder(strokes, this.callbacks.getFileSize(), timeOffset),
    };
    this.callbacks.onContactChange?.(true);
    this.recordEvent(event);
  }

  /** @param {PointerEvent} event */
  handlePointerMove(event) {
    if (!this.isActivePointer(event)) return;
    // While another button is held, lifting the tip fires pointermove instead of pointerup.
    const isTipDown = (event.buttons & 1) !== 0;
    if (isTipDown) this.recordEvent(event);
    else this.commitStroke();
  }

  /** @param {PointerEvent} event */
  handlePointerUp(event) {
    if (!this.isActivePointer(event)) return;
    this.recordEvent(event);
    this.commitStroke();
  }

  /** @param {PointerEvent} event */
  handlePointerCancel(event) {
    if (!activeStroke || !this.isActivePointer(event)) return;
    const { input, recorder, baseTrace } = activeStroke;
    const isAfterPen = (baseTrace?.trace.input ?? lastInput) === "pen";
    if (input === "touch" && (recorder.isTap || isAfterPen)) this.resetStroke();
    else this.commitStroke(MESSAGES.pad_notices.interrupted);
  }

  /** Adds the event's samples to the active stroke and draws them. @param {PointerEvent} event */
  recordEvent(event) {
    if (!activeStroke) return;
    const { rect, pixelRatio, recorder, transform } = activeStroke;
    cancelLayoutShift();
    // After a scroll, resize or zoom, new coordinates would be discontinuous with earlier ones.
    if (
      pixelRatio !== devicePixelRatio ||
      hasRectChanged(rect, this.element.getBoundingClientRect())
    ) {
      this.commitStroke(MESSAGES.pad_notices.interrupted);
      return;
    }
    // Dividing by the bounding rectangle's size compensates for CSS zoom and scale transforms.
    const [width, height] = this.canvas.size;
    const { samples, coalesced } = extractSamples(event, ({ clientX, clientY }) => [
      (((clientX - rect.left) * width) / rect.width - transform.offsetX) / transform.scale,
      (((clientY - rect.top) * height) / rect.height - transform.offsetY) / transform.scale,
    ]);
    const { stroke, isTap: wasTap } = recorder;
    const startIndex = stroke.x.length;
    recorder.coalesced ||= coalesced;
    const newSamples = event.type === "pointerup" ? getFinalSamples(samples[0], stroke) : samples;
    const limitMessage = recorder.addSamples(newSamples);
    if (limitMessage) this.commitStroke(limitMessage);
    // A trace that this stroke replaces stays visible until the stroke is no longer a tap.
    else if (startIndex === 0 || wasTap !== recorder.isTap) this.redraw();
    else this.canvas.drawStrokeTail(stroke, transform, startIndex);
  }

  /**
   * Ends the active stroke, if any, and passes it to `onStroke`.
   * @param {string} [message] the reason, if the stroke ends before the pointer is lifted
   */
  commitStroke(message = "") {
    if (!activeStroke) return;
    const { baseTrace, recorder, input } = activeStroke;
    const { stroke, isTap } = recorder;
    const displayedTrace = this.callbacks.getTrace();
    const isAccepted = stroke.x.length > 0 && (!isTap || !displayedTrace || displayedTrace.size);
    const isInterrupted = message === MESSAGES.pad_notices.interrupted;
    activeStroke = null;
    if (isAccepted) {
      const padTrace = appendStroke(baseTrace, stroke, input);
      const isPalmLike = input === "touch" && (isTap || isInterrupted);
      lastInput = input;
      recordTimeOffset(padTrace.trace.strokes, recorder.timeOffset);
      this.callbacks.onStroke({
        ...padTrace,
        size: baseTrace?.size ?? this.canvas.size,
        coalesced: recorder.coalesced || baseTrace?.coalesced,
        mayBePalm: (isPalmLike && (!baseTrace || baseTrace.mayBePalm)) || undefined,
      });
    }
    if (message && (isAccepted || !isInterrupted)) this.callbacks.onNotice(message);
    this.resetStroke();
  }

  /** Clears the active stroke without passing it to `onStroke`. */
  resetStroke() {
    activeStroke = null;
    this.callbacks.onContactChange?.(false);
    this.redraw();
  }

  /** Redraws the guide, the trace and the active stroke. */
  redraw() {
    const { canvas, callbacks, replayTime } = this;
    const active = activeStroke?.pad === this ? activeStroke : null;
    const padTrace = active && !active.recorder.isTap ? active.baseTrace : callbacks.getTrace();
    this.element.classList.toggle("is-blank", !padTrace && !active);
    if (!canvas.size[0]) return;
    const guide = callbacks.getGuide?.();
    canvas.clearCanvas();
    if (guide) this.drawGuide(guide, padTrace?.size ? padTrace : null);
    if (padTrace) {
      const { trace, size } = padTrace;
      const transform = size ? canvas.getDrawingTransform(padTrace) : canvas.getFitTransform(trace);
      if (replayTime === null) canvas.drawStrokes(trace.strokes, transform);
      else canvas.drawReplayInterval(trace.strokes, transform, -1, replayTime);
    }
    if (active) canvas.drawStrokes([active.recorder.stroke], active.transform);
  }

  /** Advances the replay to `replayTime`, drawing only the new samples. @param {number} replayTime */
  advanceReplay(replayTime) {
    const { canvas, replayTime: previousTime } = this;
    const trace = this.callbacks.getTrace()?.trace;
    this.replayTime = replayTime;
    if (!trace || !canvas.size[0]) return;
    const transform = canvas.getFitTransform(trace);
    canvas.drawReplayInterval(trace.strokes, transform, previousTime ?? -1, replayTime);
  }

  /**
   * Draws `guide` in the coordinates of `tracing`, so that both stay aligned when the view changes.
   * @param {PadTrace} guide @param {PadTrace | null} tracing
   */
  drawGuide({ trace, size }, tracing) {
    const { canvas } = this;
    const fit = canvas.getFitTransform(trace, size ? 1 : undefined, tracing?.size);
    const { scale, offsetX, offsetY } = canvas.getDrawingTransform(tracing);
    canvas.drawGuide(trace.strokes, {
      scale: scale * fit.scale,
      offsetX: offsetX + scale * fit.offsetX,
      offsetY: offsetY + scale * fit.offsetY,
    });
  }
}

/** Returns whether any edge moved by more than 1 px. @param {DOMRect} previous @param {DOMRect} current */
function hasRectChanged(previous, current) {
  const edges = /** @type {const} */ (["left", "top", "right", "bottom"]);
  return edges.some((edge) => Math.abs(previous[edge] - current[edge]) > 1);
}

/**
 * Returns the samples to record for a pointerup: none if its position equals the stroke's last.
 * A pointerup always reports pressure 0, so the previous pressure replaces it.
 * @param {import("./pointer-samples.js").PointerSample} sample @param {Stroke} stroke
 */
function getFinalSamples(sample, stroke) {
  const hasMoved = sample.x !== stroke.x.at(-1) || sample.y !== stroke.y.at(-1);
  return hasMoved ? [{ ...sample, pressure: stroke.pressure?.at(-1) }] : [];
}
