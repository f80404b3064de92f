import { FORMAT, VERSION } from "../core/constants.js";

/** @param {Trace[]} traces @param {SettingChanges} [settings] */
export function createTraceFile(traces, settings) {
  return { format: FORMAT, version: VERSION, traces, settings };
}

/** @param {object} file */
export function encodeJson(file) {
  return new TextEncoder().encode(JSON.stringify(file));
}
