// Converts pointer events to samples. Values are rounded here, so scored and saved values are equal.
import { getEventTimestamps } from "./timestamps.js";

/** @typedef {Partial<Record<Column, number>> & Record<"x" | "y" | "t", number>} PointerSample */

/**
 * Returns one sample per coalesced event, or one for `parentEvent` if it has no coalesced events.
 * @param {PointerEvent} parentEvent
 * @param {(event: PointerEvent) => Point} getPosition maps an event to trace coordinates
 * @returns {{samples: PointerSample[], coalesced: boolean}}
 */
export function extractSamples(parentEvent, getPosition) {
  // getCoalescedEvents is undefined outside secure contexts and on older iOS.
  const coalescedEvents = parentEvent.getCoalescedEvents?.() ?? [];
  const coalesced = coalescedEvents.length > 0;
  // The parent event aggregates its coalesced events, so using both would duplicate a sample.
  const events = coalesced ? coalescedEvents : [parentEvent];
  const timestamps = getEventTimestamps(events, parentEvent);
  // In Safari only the parent event has a pointerType.
  const isPen = parentEvent.pointerType === "pen";
  const samples = events.map((event, index) => {
    const [x, y] = getPosition(event);
    return {
      x: roundToDecimals(x, 2),
      y: roundToDecimals(y, 2),
      t: roundToDecimals(timestamps[index], 3),
      pressure: roundToDecimals(Math.min(Math.max(event.pressure, 0), 1), 4),
      ...(isPen ? getPenAngles(event) : {}),
    };
  });
  return { samples, coalesced };
}

/**
 * Returns the altitude and azimuth in radians. Older browsers report only tiltX and tiltY, from
 * which both are derived.
 * @param {PointerEvent} event
 */
function getPenAngles({ altitudeAngle, azimuthAngle, tiltX, tiltY }) {
  const [tanX, tanY] = [tiltX, tiltY].map((degrees) => Math.tan((degrees * Math.PI) / 180));
  const fullTurn = 2 * Math.PI;
  return {
    altitude: roundToDecimals(altitudeAngle ?? Math.atan(1 / Math.hypot(tanX, tanY)), 4),
    azimuth: roundToDecimals(azimuthAngle ?? (Math.atan2(tanY, tanX) + fullTurn) % fullTurn, 4),
  };
}

/** @param {number} value @param {number} decimals */
export function roundToDecimals(value, decimals) {
  // Adding 0 converts -0, which does not survive JSON serialization, to 0.
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}
