// The remedy: a change of settings that removes the `time-floor` caution.
import { REMEDY_POINT_COUNTS } from "../core/constants.js";
import { countSparePoints } from "./allocation.js";
import { exceedsClampLimit } from "./channels.js";
import { prepareTrace } from "./prepare.js";
import { createProbe } from "./probe.js";
import { mergeSettings } from "./score.js";

/**
 * Returns the smallest change of `settings` that removes `time-floor`, or null if none does.
 * @param {TraceArrays[]} traces @param {Settings} settings @returns {SettingChanges | null}
 */
export function findTimeFloorRemedy(traces, settings) {
  const strokeCount = Math.max(...traces.map((trace) => trace.bounds.length - 1));
  /** @type {SettingChanges[]} */
  const reductions = REMEDY_POINT_COUNTS.filter(
    (points) => points <= settings.points && countSparePoints(points, strokeCount),
  ).map((points) => ({ resampling: "arc", points }));
  for (const reduction of [{}, ...reductions]) {
    const candidate = mergeSettings(settings, { duplicate_times: "spread", ...reduction });
    const changes = Object.entries(candidate).filter(([name, value]) => value !== settings[name]);
    if (changes.length && isWithinClampLimit(traces, candidate)) return Object.fromEntries(changes);
  }
  return null;
}

/** @param {TraceArrays[]} traces @param {Settings} settings */
function isWithinClampLimit([first, ...others], settings) {
  const a = prepareTrace(first, settings);
  return !(
    exceedsClampLimit(a.channels) ||
    exceedsClampLimit(createProbe(a, settings)) ||
    others.some((trace) => exceedsClampLimit(prepareTrace(trace, settings).channels))
  );
}
