// Records one stroke, and rejects samples that would take its trace past the limits of a trace file.
import { MAX_BYTES, MAX_SAMPLES, MAX_STROKES } from "../core/constants.js";
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { roundToDecimals } from "./pointer-samples.js";

/** @typedef {import("./pointer-samples.js").PointerSample} PointerSample */

// Covers the stroke's JSON keys and brackets, the trace's metadata, and later changes of settings.
const RESERVED_BYTES = 500;
const TAP_RADIUS_PX = 3;

export class StrokeRecorder {
  /**
   * @param {Stroke[]} previousStrokes the strokes that the trace already has
   * @param {number} fileSize the size in bytes of the trace file without this stroke
   * @param {number} timeOffset added to every timestamp
   */
  constructor(previousStrokes, fileSize, timeOffset) {
    /** @type {Stroke} */
    this.stroke = { x: [], y: [], t: [] };
    /** True while every sample is within TAP_RADIUS_PX of the first. */
    this.isTap = true;
    this.coalesced = false;
    this.strokeCount = previousStrokes.length + 1;
    this.sampleCount = previousStrokes.reduce((sum, stroke) => sum + stroke.x.length, 0);
    this.fileSize = fileSize + RESERVED_BYTES;
    this.timeOffset = timeOffset;
    this.lastEventTime = -Infinity;
    /** @type {Set<string>} */
    this.sampleKeys = new Set();
  }

  /**
   * Appends the new samples of one event, until a limit would be exceeded.
   *
   * Safari on iPad can deliver coalesced samples again in the next batch, with older ones among
   * them. In any other batch a decreasing timestamp is stored, and the method counts it.
   * @param {PointerSample[]} samples
   * @returns {string} the message for the exceeded limit, or ""
   */
  addSamples(samples) {
    const unseenSamples = samples.filter((sample) => !this.sampleKeys.has(getSampleKey(sample)));
    const minTime = unseenSamples.length < samples.length ? this.lastEventTime : -Infinity;
    const newSamples = unseenSamples.filter((sample) => sample.t >= minTime);
    for (const sample of newSamples) {
      this.sampleKeys.add(getSampleKey(sample));
      this.lastEventTime = sample.t;
      const t = roundToDecimals(sample.t + this.timeOffset, 3);
      const limitMessage = this.addSample({ ...sample, t });
      if (limitMessage) return limitMessage;
    }
    return "";
  }

  /** @param {PointerSample} sample */
  addSample(sample) {
    this.sampleCount += 1;
    this.fileSize += Object.values(sample).join().length + 1;
    const limitMessage = this.getLimitMessage();
    if (limitMessage) return limitMessage;
    const { stroke } = this;
    for (const [column, value] of /** @type {[Column, number][]} */ (Object.entries(sample))) {
      stroke[column] ??= [];
      stroke[column].push(value);
    }
    this.isTap &&= Math.hypot(sample.x - stroke.x[0], sample.y - stroke.y[0]) < TAP_RADIUS_PX;
    return "";
  }

  /** Returns the message for the first exceeded limit, or "" if there is none. */
  getLimitMessage() {
    if (this.strokeCount > MAX_STROKES) {
      return renderPlaceholders(MESSAGES.pad_notices.strokes, { limit: MAX_STROKES });
    }
    if (this.sampleCount > MAX_SAMPLES) {
      return renderPlaceholders(MESSAGES.pad_notices.samples, { limit: MAX_SAMPLES });
    }
    if (this.fileSize > MAX_BYTES) {
      return renderPlaceholders(MESSAGES.pad_notices.bytes, { limit: MAX_BYTES });
    }
    return "";
  }
}

/** @param {PointerSample} sample */
function getSampleKey({ x, y, t }) {
  return `${x} ${y} ${t}`;
}
