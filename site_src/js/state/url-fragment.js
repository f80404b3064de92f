// Stores settings in the URL fragment, so that a view can be shared. Traces are never stored there.
// The fragment is an optional anchor and any number of settings: #ledger&window=8&smoothing=true

import { SETTINGS } from "../core/constants.js";
import { InputError } from "../core/errors.js";
import { INITIAL_SETTINGS } from "../core/page-data.js";
import { formatValue } from "../core/placeholders.js";
import { parseSetting } from "../core/settings.js";
import { mergeSettings } from "../method/score.js";
import { state, subscribeToState, updateState } from "./store.js";

/**
 * Returns the entries of the current settings whose values differ from `baseline`.
 * @param {Settings} baseline
 */
export function listChangedSettings(baseline) {
  return Object.entries(state.settings).filter(([name, value]) => value !== baseline[name]);
}

/** @param {(mistakes: string[]) => void} onError called if the fragment has invalid settings */
export function syncSettingsWithUrl(onError) {
  let urlSettings = state.settings;
  // History entries that in-page links connect have one `history.state`, and share their settings.
  let groupId = Math.random();

  const writeFragment = () => {
    urlSettings = state.settings;
    const parts = listChangedSettings(INITIAL_SETTINGS).map(
      ([name, value]) => `${name}=${formatValue(value)}`,
    );
    const url = new URL(location.href);
    url.hash = [parseFragment().anchor, ...parts].filter(Boolean).join("&");
    replaceHistoryEntry(groupId, url);
  };
  const readFragment = () => {
    const { anchor, settings, mistakes } = parseFragment();
    const isNewEntry = !history.state;
    groupId = history.state ?? Math.random();
    replaceHistoryEntry(groupId);
    urlSettings = settings ?? INITIAL_SETTINGS;
    updateState({ settings: urlSettings });
    if (mistakes.length) onError(mistakes);
    // The browser scrolls only to a bare anchor, or to the stored position of an existing entry.
    if (isNewEntry && settings) document.getElementById(anchor)?.scrollIntoView();
  };

  subscribeToState(() => {
    if (state.settings !== urlSettings) writeFragment();
  });
  addEventListener("hashchange", () => {
    const isInPageLink = !history.state && !parseFragment().settings;
    if (isInPageLink || history.state === groupId) writeFragment();
    else readFragment();
  });
  readFragment();
}

/** Parses `location.hash`. `settings` is null if it is a bare anchor. */
function parseFragment() {
  const entries = [...new URLSearchParams(location.hash.slice(1))];
  const isSingleName = entries.length === 1 && !location.hash.includes("=");
  if (isSingleName && !Object.hasOwn(SETTINGS, entries[0][0]))
    return { anchor: entries[0][0], settings: null, mistakes: [] };
  let [anchor, settings] = ["", INITIAL_SETTINGS];
  const mistakes = [];
  for (const [name, text] of entries) {
    try {
      if (!text && document.getElementById(name)) anchor = name;
      else settings = mergeSettings(settings, parseSetting(name, text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.push(error.message);
    }
  }
  return { anchor, settings, mistakes };
}

/** @param {number} groupId @param {URL} [url] defaults to the current URL */
function replaceHistoryEntry(groupId, url) {
  try {
    history.replaceState(groupId, "", url);
  } catch {
    // A sandboxed frame may forbid this, and Safari limits its rate. The settings still apply.
  }
}
