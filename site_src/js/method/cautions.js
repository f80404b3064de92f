// Cautions: conditions under which a score is inflated or trivially zero.
import {
  EPSILON,
  NARROW_SPREAD_FRACTION,
  SPIKE_COST_FRACTION,
  SPIKE_DIVISORS,
  SPIKE_MAX_PATH_FRACTION,
  TOLERANCE,
} from "../core/constants.js";
import { exceedsClampLimit } from "./channels.js";
import { CHANNEL_ORDER } from "./cost.js";
import { standardiseValue } from "./standardisation.js";
import { sumSequentially } from "./trace-arrays.js";

/**
 * @param {Pairing} pairing @param {WarpingPath} path @param {number} cost
 * @param {number[]} speedCosts the weighted speed cost of each cell on the path
 */
export function computeCautions(pairing, path, cost, speedCosts) {
  const { a, b, spreads, settings } = pairing;
  const cautions = [];
  for (const [channel, { mad, median }] of Object.entries(spreads)) {
    if (!settings[channel]) continue;
    if (mad < EPSILON) cautions.push(`${channel}-epsilon`);
    else if (mad < NARROW_SPREAD_FRACTION * median) cautions.push(`${channel}-narrow`);
  }
  if (settings.speed) {
    if (exceedsClampLimit(a) || exceedsClampLimit(b)) cautions.push("time-floor");
    const spikeIndices = findSpikeIndices(pairing, path);
    const spikeCost = sumSequentially(spikeIndices.map((k) => speedCosts[k]));
    const isLocalized = spikeIndices.length <= SPIKE_MAX_PATH_FRACTION * path.length;
    if (isLocalized && spikeCost > SPIKE_COST_FRACTION * cost + TOLERANCE)
      cautions.push("speed-spike");
  }
  if (isIdentical(pairing)) cautions.push("identical");
  return cautions;
}

/**
 * Returns the path indices where either standardised speed exceeds SPIKE_DIVISORS.
 * @param {Pairing} pairing @param {WarpingPath} path
 */
export function findSpikeIndices({ a, b, spreads }, path) {
  const spikeIndices = [];
  for (let k = 0; k < path.length; k++) {
    const maxSpeed = Math.max(a.speed[path[k][0]], b.speed[path[k][1]]);
    if (standardiseValue(maxSpeed, spreads.speed) > SPIKE_DIVISORS) spikeIndices.push(k);
  }
  return spikeIndices;
}

/**
 * Returns whether both traces are equal, within TOLERANCE, in every weighted channel.
 * @param {Pairing} pairing
 */
export function isIdentical({ a, b, settings }) {
  /** @param {Exclude<Channel, "direction"> | "cos" | "sin"} name */
  const hasEqualValues = (name) => {
    const otherValues = b[name];
    return a[name].every(
      (value, i) =>
        Math.abs(value - otherValues[i]) <=
        TOLERANCE * Math.max(1, Math.abs(value), Math.abs(otherValues[i])),
    );
  };
  return (
    a.speed.length === b.speed.length &&
    CHANNEL_ORDER.filter((channel) => settings[channel]).every((channel) =>
      channel === "direction"
        ? hasEqualValues("cos") && hasEqualValues("sin")
        : hasEqualValues(channel),
    )
  );
}
