// Step 10: the local cost of matching a point of A with a point of the other trace.
import { memoizeFunction } from "../core/memoize.js";
import { standardiseValue } from "./standardisation.js";
import { getStrokeSpans } from "./trace-arrays.js";

/** @type {Channel[]} */
export const CHANNEL_ORDER = ["direction", "speed", "lift", "pressure"];

const getInterleavedChannels = memoizeFunction(interleaveChannels, (spreads) => spreads);

/** The local costs of a pairing. */
export class LocalCosts {
  /** @param {Pairing} pairing */
  constructor({ a, b, spreads, settings }) {
    this.weights = CHANNEL_ORDER.map((channel) => settings[channel]);
    this.a = getInterleavedChannels(a, spreads);
    this.b = getInterleavedChannels(b, spreads);
  }

  /**
   * Writes the cost of cell (i, j) to output[offset + j], for `start` <= j < `end`.
   * This loop is nearly all of the page's work, so it handles a whole row per call.
   * @param {number} i @param {number} start @param {number} end
   * @param {Float64Array} output @param {number} offset
   */
  row(i, start, end, output, offset, weights = this.weights) {
    const { a, b } = this;
    const direction = weights[0];
    const cos = a[5 * i];
    const sin = a[5 * i + 1];
    for (let j = start; j < end; j++) {
      output[offset + j] =
        direction * (computeSquare(cos - b[5 * j]) + computeSquare(sin - b[5 * j + 1]));
    }
    for (let k = 2; k < 5; k++) {
      const weight = weights[k - 1];
      const value = a[5 * i + k];
      if (weight === 0) continue;
      for (let j = start; j < end; j++)
        output[offset + j] += weight * computeSquare(value - b[5 * j + k]);
    }
  }

  /** @param {number} i @param {number} j */
  at(i, j, weights = this.weights) {
    this.row(i, j, j + 1, singleCellBuffer, -j, weights);
    return singleCellBuffer[0];
  }

  /**
   * Returns the weighted cost of `channel` at each cell of `path`, or [] if its weight is 0.
   * @param {WarpingPath} path @param {Channel} channel
   */
  getPathCosts(path, channel) {
    const channelWeights = this.weights.map((weight, k) =>
      CHANNEL_ORDER[k] === channel ? weight : 0,
    );
    return channelWeights.some(Boolean)
      ? path.map((cell) => this.at(cell[0], cell[1], channelWeights))
      : [];
  }
}

const singleCellBuffer = new Float64Array(1);

/** @param {number} value */
function computeSquare(value) {
  return value * value;
}

/** @param {Channels} channels @param {Spreads} spreads */
function interleaveChannels({ cos, sin, speed, lift, pressure }, spreads) {
  const values = new Float64Array(5 * cos.length);
  for (let i = 0; i < cos.length; i++) {
    values[5 * i] = cos[i];
    values[5 * i + 1] = sin[i];
    values[5 * i + 2] = standardiseValue(speed[i], spreads.speed);
    values[5 * i + 3] = lift[i];
    values[5 * i + 4] = standardiseValue(pressure[i], spreads.pressure);
  }
  return values;
}

/**
 * Returns the start (inclusive) and end (exclusive) of the allowed columns in each row.
 * @param {Pairing} pairing
 */
export function computeAllowedColumns({ a, b, settings }) {
  const [n, m] = [a.speed.length, b.speed.length];
  const window = settings.window ?? n + m;
  /** @type {Point[]} */
  const allowed = [];
  getStrokeSpans(a.points).forEach(([start, end], k) => {
    const { bounds } = b.points;
    const [columnStart, columnEnd] = settings.stroke_constraint
      ? [bounds[k] ?? m, bounds[k + 1] ?? m]
      : [0, m];
    for (let i = start; i < end; i++) {
      allowed.push([
        Math.max(columnStart, i - window - Math.max(n - m, 0)),
        Math.min(columnEnd, i + window + Math.max(m - n, 0) + 1),
      ]);
    }
  });
  return allowed;
}
