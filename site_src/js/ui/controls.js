// The controls that change settings: the ledger's inputs, and buttons in the prose.

import { getCurrentAnalysis } from "../analysis/current.js";
import { DEFAULTS, SETTINGS } from "../core/constants.js";
import { MESSAGES } from "../core/messages.js";
import { FIXTURE_TRACES, INITIAL_SETTINGS } from "../core/page-data.js";
import { formatValue, renderPlaceholders } from "../core/placeholders.js";
import { parseSetting } from "../core/settings.js";
import { changeSettings, loadSpecimen } from "../state/actions.js";
import { state, subscribeToState } from "../state/store.js";
import { listChangedSettings, syncSettingsWithUrl } from "../state/url-fragment.js";
import { showAlert, showInputError } from "./alert.js";
import { updateBindings } from "./bindings.js";
import { findElements, onAction } from "./dom.js";
import { preserveFocus } from "./focus.js";
import { protectSlidersFromScrolling } from "./sliders.js";

export function mountControls() {
  /** @type {HTMLInputElement[]} */
  const inputs = findElements(".control input");
  for (const button of findElements("button[data-set]")) {
    const [name, text] = (button.dataset.set ?? "").split("=");
    button.addEventListener("click", () =>
      preserveScrollPosition(button, () => changeSettings(parseSetting(name, text))),
    );
  }
  for (const input of inputs) input.addEventListener("change", () => applyInputValue(input));
  const handlers = {
    remedy: () => changeSettings(getCurrentAnalysis().report.remedy ?? {}),
    reset: () => changeSettings(INITIAL_SETTINGS),
    "steady-pair": () => loadSpecimen([FIXTURE_TRACES.steady, FIXTURE_TRACES.late]),
  };
  for (const [action, handler] of Object.entries(handlers))
    onAction(action, (button) => preserveScrollPosition(button, handler));

  /** @type {Settings | undefined} */
  let renderedSettings;
  subscribeToState(() => {
    if (state.settings === renderedSettings) return;
    renderedSettings = state.settings;
    updateBindings({ choices: getChoicesContext() });
    for (const input of inputs) syncInputWithSetting(input);
    for (const fieldset of findElements("[data-requires]"))
      fieldset.toggleAttribute("disabled", !isCurrentSetting(fieldset.dataset.requires));
    for (const button of findElements("[data-set][aria-pressed]"))
      button.ariaPressed = String(isCurrentSetting(button.dataset.set));
  });
  preserveFocus();
  protectSlidersFromScrolling();
  syncSettingsWithUrl((mistakes) =>
    showAlert(renderPlaceholders(MESSAGES.controls.address, { mistakes: mistakes.join(" ") })),
  );
}

/** Returns the `choices` entry of the binding context. */
function getChoicesContext() {
  const changes = listChangedSettings(INITIAL_SETTINGS);
  return {
    settings_changed: changes.map(([name]) => name),
    settings_are_default: !listChangedSettings(DEFAULTS).length,
    summary: describeSettings(changes),
  };
}

/**
 * Returns the labels and values of `entries` as one line of text.
 * @param {[string, Value][]} entries
 */
export function describeSettings(entries) {
  return entries
    .map(([name, value]) =>
      renderPlaceholders(MESSAGES.controls.assignment, {
        name: MESSAGES.setting_labels[name],
        value: formatOption(value),
      }),
    )
    .join(MESSAGES.controls.separator);
}

/** @param {Value} value @returns {string} */
export function formatOption(value) {
  const text = formatValue(value);
  return MESSAGES.option_labels[text] ?? text;
}

/** @param {string} assignment NAME=VALUE */
function isCurrentSetting(assignment = "") {
  const [name, text] = assignment.split("=");
  return formatValue(state.settings[name]) === text;
}

/**
 * Applies a radio button or a number box. An emptied box restores the page's own value, and an
 * invalid one reverts to the value in force.
 * @param {HTMLInputElement} input
 */
function applyInputValue(input) {
  const name = input.dataset.setting ?? input.name;
  const isEmptied = !input.value && !input.validity.badInput;
  const text = isEmptied ? formatValue(INITIAL_SETTINGS[name]) : input.value;
  try {
    preserveScrollPosition(input, () => changeSettings(parseSetting(name, text)));
  } catch (error) {
    showInputError(MESSAGES.controls.not_changed, error);
    syncInputWithSetting(input);
  }
}

/** @param {HTMLInputElement} input */
function syncInputWithSetting(input) {
  const name = input.dataset.setting ?? input.name;
  const value = state.settings[name];
  if (input.type === "radio") input.checked = input.value === formatValue(value);
  else input.value = SETTINGS[name].options.includes(value) ? "" : formatValue(value);
}

/**
 * Calls `applyChange`, then scrolls to cancel any layout shift of `control`.
 * @param {Element} control @param {() => void} applyChange
 */
export function preserveScrollPosition(control, applyChange) {
  const anchor = control.closest("fieldset, figure, p, .result") ?? control;
  const before = anchor.getBoundingClientRect();
  applyChange();
  const after = anchor.getBoundingClientRect();
  if (after.height) scrollBy(0, after.top - before.top);
}
