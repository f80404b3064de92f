// The Writer and Device inputs and the consent checkbox.
import { MESSAGES } from "../core/messages.js";
import { renderPlaceholders } from "../core/placeholders.js";
import { showAlert } from "../ui/alert.js";
import { findElement, findElements } from "../ui/dom.js";
import { CONSENT } from "./plan.js";
import { hasSamples, session, updateSession } from "./session.js";

/** @typedef {HTMLInputElement & {name: "writer" | "device"}} LabelInput */

/** @type {LabelInput[]} */
const labelInputs = findElements(".label-fields input");
/** @type {HTMLInputElement | undefined} */
const consentCheckbox = /** @type {HTMLInputElement[]} */ (findElements("[name=consent]"))[0];

/** @param {() => void} onChange called after an input has changed the session */
export function mountForm(onChange) {
  for (const input of labelInputs) {
    input.addEventListener("input", () => {
      showAlert("");
      // With samples, only the complete value is committed, because it may need confirmation.
      if (!hasSamples()) commitLabels();
    });
    input.addEventListener("change", () => {
      commitLabels();
      onChange();
    });
    input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) input.blur();
    });
  }
  consentCheckbox?.addEventListener("change", () => {
    updateSession({ consent: (consentCheckbox.checked && CONSENT) || "" });
    showAlert("");
  });
}

export function renderForm() {
  for (const input of labelInputs) {
    if (input.value !== session[input.name]) input.value = session[input.name];
  }
  if (consentCheckbox) consentCheckbox.checked = session.consent === CONSENT;
}

/**
 * Copies edited labels to the session. Replacing a label of existing samples needs confirmation.
 * @returns {boolean} whether the participant was asked
 */
export function commitLabels() {
  let hasAsked = false;
  for (const input of labelInputs) {
    const { name, value } = input;
    if (value === session[name]) continue;
    const [previous, next] = [session[name].trim(), value.trim()];
    const needsConfirmation = hasSamples() && previous !== "" && previous !== next;
    hasAsked ||= needsConfirmation;
    // The dialog may blur the input, whose `change` handler must then find nothing to ask.
    if (needsConfirmation) input.value = session[name];
    const question = renderPlaceholders(MESSAGES.collect.confirm_relabel[name], { previous, next });
    if (!needsConfirmation || confirm(question)) updateSession({ [name]: value, isSaved: false });
  }
  renderForm();
  return hasAsked;
}

/** Closes an on-screen keyboard. */
export function blurLabelInputs() {
  for (const input of labelInputs) input.blur();
}

/** Returns whether the plan's consent, if any, is given. If not, alerts and focuses the checkbox. */
export function validateConsent() {
  if (!consentCheckbox || session.consent === CONSENT) return true;
  showAlert(MESSAGES.collect.needs_consent);
  consentCheckbox.focus();
  return false;
}

/** Returns whether Writer is filled in. If it is not, alerts and focuses the input. */
export function validateWriter() {
  if (session.writer.trim()) return true;
  showAlert(MESSAGES.collect.needs_writer);
  focusWriter();
  return false;
}

export function focusWriter() {
  findElement("[name=writer]").focus();
}
