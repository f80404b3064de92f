// Queries on the histograms of real signatures in site_src/data/reference.json.
import { REFERENCE_CORPORA } from "../core/page-data.js";
import { sumSequentially } from "../method/trace-arrays.js";

/** @typedef {import("../core/page-data.js").Histogram} Histogram */
/** @typedef {import("../core/page-data.js").Group} Group */

/** A value below this percentile of real repeats is "close". */
const CLOSE_PERCENTILE = 80;
/** Any other value is "wide" from this percentile of forgeries, and "between" below it. */
const WIDE_PERCENTILE = 25;

/**
 * Returns the corpus for `trace`. No corpus was recorded with a mouse, so it uses the finger's.
 * @param {Trace} trace
 */
export function getReferenceCorpus({ input }) {
  const key = input === "pen" ? "pen" : "touch";
  return { key, ...REFERENCE_CORPORA[key] };
}

/**
 * Returns the value at a fractional bin `index`. Bins have equal width in log space.
 * @param {Histogram} histogram @param {number} index
 */
export function getBinValue({ min, max, counts }, index) {
  return min * (max / min) ** (index / counts.forger.length);
}

/** @param {Histogram} histogram @param {Group} group @param {number} value */
export function computePercentBelow({ min, max, counts }, group, value) {
  const bins = counts[group];
  const position = (bins.length * Math.log(value / min)) / Math.log(max / min);
  const countsBelow = bins.map((count, k) => count * Math.min(Math.max(position - k, 0), 1));
  return (100 * sumSequentially(countsBelow)) / sumSequentially(bins);
}

/**
 * The inverse of `computePercentBelow`, for `percent` strictly between 0 and 100.
 * @param {Histogram} histogram @param {Group} group @param {number} percent
 */
export function computePercentile(histogram, group, percent) {
  const bins = histogram.counts[group];
  let remaining = (sumSequentially(bins) * percent) / 100;
  let index = 0;
  while (remaining > bins[index]) remaining -= bins[index++];
  return getBinValue(histogram, index + remaining / bins[index]);
}

/**
 * Places `value` among real repeats and forgeries.
 * @param {Histogram} histogram @param {number} value
 */
export function rankValue(histogram, value) {
  const repeatsBelow = computePercentBelow(histogram, "repeat", value);
  const forgersBelow = computePercentBelow(histogram, "forger", value);
  const distantRank = forgersBelow < WIDE_PERCENTILE ? "between" : "wide";
  return {
    rank: repeatsBelow < CLOSE_PERCENTILE ? "close" : distantRank,
    // A finite sample cannot show that a rate is 0, so these print as "<1".
    repeats_below: Math.max(repeatsBelow, 0.1),
    repeats_above: Math.max(100 - repeatsBelow, 0.1),
    forgers_below: Math.max(forgersBelow, 0.1),
  };
}
