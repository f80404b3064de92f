// Maps the timestamps of pointer events onto the performance.now() clock, preserving their deltas.

/** A timestamp further than this from performance.now() comes from a different clock. */
const MAX_CLOCK_SKEW_MS = 60_000;
let clockOffset = 0;

/**
 * Timestamps already on the performance.now() clock are returned unchanged: aligning every batch
 * with the time of its handler would add the page's event latency to the measured timing.
 * @param {{timeStamp: number}[]} events the coalesced events, at least one
 * @param {{timeStamp: number}} parentEvent the dispatched event that contains them
 * @returns {number[]} one timestamp per event, in milliseconds
 */
export function getEventTimestamps(events, parentEvent) {
  const now = performance.now();
  // Old Firefox versions set the timeStamp of coalesced events to 0.
  const timestamps = events.map((event) => event.timeStamp || parentEvent.timeStamp);
  const latest = timestamps[timestamps.length - 1];
  if (latest === 0) return timestamps.map(() => now);
  // The offset of a different clock is reused across batches, to preserve the deltas between them.
  if (Math.abs(latest - now) <= MAX_CLOCK_SKEW_MS) clockOffset = 0;
  else if (Math.abs(latest + clockOffset - now) > MAX_CLOCK_SKEW_MS) clockOffset = now - latest;
  return timestamps.map((timestamp) => timestamp + clockOffset);
}
