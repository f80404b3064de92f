// Renders strokes on a pad's canvas. Resizing clears a canvas, so it is redrawn from the samples.
import { memoizeFunction } from "../core/memoize.js";
import { computeExtent } from "../method/trace-arrays.js";

/**
 * Maps trace coordinates to the pad's CSS pixels: offset + scale * coordinate.
 * @typedef {{scale: number, offsetX: number, offsetY: number}} ViewTransform
 */

/** @typedef {import("./pad-trace.js").PadTrace} PadTrace */

const LINE_WIDTH_PX = 2.4;
const FAINT_OPACITY = 0.22;
const MIN_MARGIN_PX = 18;
const OVERFLOW_MARGIN_PX = 6;
/** Keeps the scale finite for a trace that is a single point. */
const MAX_FIT_SCALE = 1e9;
const MARKER_RADIUS_PX = 8;
const ARROW_DISTANCE_PX = 26;
const COLOR_MEDIA_QUERIES = [
  "(prefers-color-scheme: dark)",
  "(forced-colors: active)",
  "print",
].map((query) => matchMedia(query));

/** Returns the extent of `strokes` in x and in y. */
const computeBounds = memoizeFunction((/** @type {Stroke[]} */ strokes) =>
  [strokes.flatMap(({ x }) => x), strokes.flatMap(({ y }) => y)].map(computeExtent),
);

export class PadCanvas {
  /**
   * @param {HTMLElement} container the pad element, to which the canvas is appended
   * @param {() => void} onInvalidate called when the canvas must be redrawn
   */
  constructor(container, onInvalidate) {
    this.container = container;
    this.canvas = container.appendChild(document.createElement("canvas"));
    /** Zero until the pad's first layout, which reading it here would force. @type {Point} */
    this.size = [0, 0];
    this.color = "";
    this.guideColor = "";
    const handleStyleChange = () => {
      this.readContainerStyle();
      onInvalidate();
    };
    // The first draw allocates the bitmap, so it has its own task rather than delaying a paint.
    new ResizeObserver(() =>
      this.size[0] ? handleStyleChange() : setTimeout(handleStyleChange),
    ).observe(container);
    for (const query of COLOR_MEDIA_QUERIES) query.addEventListener("change", handleStyleChange);
    // A browser may discard the bitmap under memory pressure, or while the tab is hidden.
    this.canvas.addEventListener("contextrestored", handleStyleChange);
    document.addEventListener("visibilitychange", handleStyleChange);
    // Zooming or moving to another screen changes devicePixelRatio without resizing the container.
    addEventListener("resize", () => this.size[0] && handleStyleChange());
  }

  /** The first access creates the context, so a pad that is not laid out yet has none. */
  get context() {
    return /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  /** Updates `size` and both colours from the computed style. */
  readContainerStyle() {
    // The computed width is fractional, whereas offsetWidth is rounded.
    const { width, height, color } = getComputedStyle(this.container);
    this.size = [Number.parseFloat(width) || 0, Number.parseFloat(height) || 0];
    this.color = color;
    this.guideColor = getComputedStyle(this.canvas).color;
  }

  /** Clears the canvas and matches its resolution to `size` and devicePixelRatio. */
  clearCanvas() {
    const { canvas, context, size } = this;
    const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size[0] + 1, size[1] + 1);
    context.lineCap = "round";
    context.lineJoin = "round";
  }

  /**
   * Returns the transform for a trace drawn on this pad: the identity, unless the pad is now
   * smaller than `padTrace.size` or a stroke left the pad. Then all of both is scaled into view.
   * @param {PadTrace | null} padTrace
   * @returns {ViewTransform}
   */
  getDrawingTransform(padTrace) {
    const [[left, right], [top, bottom]] = computeBounds(padTrace?.trace.strokes ?? []).map(
      ([min, max], axis) => {
        const length = (padTrace?.size ?? this.size)[axis];
        return [
          min < 0 ? min - OVERFLOW_MARGIN_PX : 0,
          max > length ? max + OVERFLOW_MARGIN_PX : length,
        ];
      },
    );
    const scale = Math.min(1, this.size[0] / (right - left), this.size[1] / (bottom - top));
    return { scale, offsetX: -scale * left, offsetY: -scale * top };
  }

  /**
   * Returns the transform that centres `trace` and fits it inside the margins of a pad of `size`.
   * @param {Trace} trace @param {number} [maxScale] @param {Point} [size]
   * @returns {ViewTransform}
   */
  getFitTransform({ strokes }, maxScale = MAX_FIT_SCALE, [width, height] = this.size) {
    const [[left, right], [top, bottom]] = computeBounds(strokes);
    const margin = Math.max(MIN_MARGIN_PX, height / 8);
    const scale = Math.min(
      maxScale,
      (width - 2 * margin) / (right - left),
      (height - 2 * margin) / (bottom - top),
    );
    return {
      scale,
      offsetX: (width - scale * (left + right)) / 2,
      offsetY: (height - scale * (top + bottom)) / 2,
    };
  }

  /** @param {Stroke[]} strokes @param {ViewTransform} transform @param {number} [opacity] */
  drawStrokes(strokes, transform, opacity) {
    this.context.beginPath();
    for (const stroke of strokes) this.addCurves(stroke, transform, 0, stroke.x.length);
    this.strokePath(opacity);
  }

  /**
   * Draws the samples after `startMs` and up to `endMs`, both counted from the first sample. With a
   * negative `startMs`, all of `strokes` is drawn faintly first.
   * @param {Stroke[]} strokes @param {ViewTransform} transform
   * @param {number} startMs @param {number} endMs
   */
  drawReplayInterval(strokes, transform, startMs, endMs) {
    if (startMs < 0) this.drawStrokes(strokes, transform, FAINT_OPACITY);
    this.context.beginPath();
    for (const stroke of strokes) {
      const [startIndex, endIndex] = [startMs, endMs].map(
        (elapsedMs) => stroke.t.findLastIndex((time) => time - strokes[0].t[0] <= elapsedMs) + 1,
      );
      if (startIndex < endIndex) this.addCurves(stroke, transform, startIndex, endIndex);
    }
    this.strokePath();
  }

  /**
   * Draws `strokes` faintly in the canvas element's colour, each with its number and an arrowhead.
   * @param {Stroke[]} strokes @param {ViewTransform} transform
   */
  drawGuide(strokes, transform) {
    const { context, guideColor: color } = this;
    const { scale, offsetX, offsetY } = transform;
    context.beginPath();
    for (const stroke of strokes) this.addCurves(stroke, transform, 0, stroke.x.length);
    this.strokePath(1.5 * FAINT_OPACITY, color);
    context.fillStyle = color;
    context.font = "bold 11px system-ui, sans-serif";
    context.textAlign = "center";
    for (const [index, { x, y }] of strokes.entries()) {
      /** @param {number} i */
      const getPoint = (i) => [offsetX + scale * x[i], offsetY + scale * y[i]];
      const [startX, startY] = getPoint(0);
      const arrowIndex = x.findIndex(
        (_, i) => scale * Math.hypot(x[i] - x[0], y[i] - y[0]) > ARROW_DISTANCE_PX,
      );
      if (arrowIndex > 0) this.drawArrowhead(getPoint(arrowIndex - 1), getPoint(arrowIndex), color);
      context.beginPath();
      context.arc(startX, startY, MARKER_RADIUS_PX, 0, 2 * Math.PI);
      context.fill();
      // Erasing the digits shows the pad's background, which contrasts in every colour scheme.
      context.globalCompositeOperation = "destination-out";
      context.fillText(String(index + 1), startX, startY + 4);
      context.globalCompositeOperation = "source-over";
    }
  }

  /** Draws an arrowhead at the midpoint of a segment. @param {number[]} start @param {number[]} end @param {string} color */
  drawArrowhead([startX, startY], [endX, endY], color) {
    const { context } = this;
    context.save();
    context.translate((startX + endX) / 2, (startY + endY) / 2);
    context.rotate(Math.atan2(endY - startY, endX - startX));
    context.beginPath();
    context.moveTo(-5, -5);
    context.lineTo(2, 0);
    context.lineTo(-5, 5);
    this.strokePath(1, color);
    context.restore();
  }

  /**
   * Draws only the samples from `startIndex` on, so the cost is independent of the stroke's length.
   * @param {Stroke} stroke @param {ViewTransform} transform @param {number} startIndex
   */
  drawStrokeTail(stroke, transform, startIndex) {
    this.context.beginPath();
    this.addCurves(stroke, transform, Math.max(startIndex - 1, 0), stroke.x.length - 1);
    this.strokePath();
  }

  /**
   * Adds a quadratic curve to the path for each sample in [startIndex, endIndex). The sample is the
   * control point, and the midpoints of its two adjacent segments are the end points.
   * @param {Stroke} stroke @param {ViewTransform} transform
   * @param {number} startIndex @param {number} endIndex
   */
  addCurves({ x, y }, { scale, offsetX, offsetY }, startIndex, endIndex) {
    const { context } = this;
    /** @param {number} i @param {number} j */
    const getX = (i, j) => offsetX + (scale * (x[i] + x[j])) / 2;
    /** @param {number} i @param {number} j */
    const getY = (i, j) => offsetY + (scale * (y[i] + y[j])) / 2;
    const previous = Math.max(startIndex - 1, 0);
    // Canvas prunes zero-length segments, which would make a single-sample stroke invisible.
    context.moveTo(getX(previous, startIndex) - 0.01, getY(previous, startIndex));
    context.lineTo(getX(previous, startIndex), getY(previous, startIndex));
    for (let i = startIndex; i < endIndex; i++) {
      const next = Math.min(i + 1, x.length - 1);
      context.quadraticCurveTo(getX(i, i), getY(i, i), getX(i, next), getY(i, next));
    }
  }

  strokePath(opacity = 1, color = this.color) {
    const { context } = this;
    context.globalAlpha = opacity;
    context.strokeStyle = color;
    context.lineWidth = LINE_WIDTH_PX;
    context.stroke();
    context.globalAlpha = 1;
  }
}
