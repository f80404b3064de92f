// Validates values against the declarations in generator/core/settings.py.
import { SETTINGS } from "./constants.js";
import { describeValue, InputError } from "./errors.js";
import { formatValue } from "./placeholders.js";

/** @param {Record<string, JsonValue>} changes @returns {SettingChanges} */
export function validateSettings(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const { options, span, allowed } = getSetting(name);
    const isInSpan = span && Number.isInteger(value) && span[0] <= value && value <= span[1];
    if (!isInSpan && !options.includes(value))
      throw new InputError("bad-setting", { name, allowed, actual: describeValue(value) });
  }
  return changes;
}

/** @param {string} name @param {string} text */
export function parseSetting(name, text) {
  const option = getSetting(name).options.find((candidate) => formatValue(candidate) === text);
  const fallback = /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  return validateSettings({ [name]: option === undefined ? fallback : option });
}

/** @param {string} name */
function getSetting(name) {
  if (Object.hasOwn(SETTINGS, name)) return SETTINGS[name];
  throw new InputError("unknown-setting", { name, names: Object.keys(SETTINGS).join(", ") });
}
