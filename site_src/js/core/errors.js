import { MESSAGES } from "./messages.js";
import { formatValue, renderPlaceholders } from "./placeholders.js";

/** Invalid input. The message is the one that Python gives for the same `code`. */
export class InputError extends Error {
  /** @param {string} code @param {Record<string, Value>} [values] */
  constructor(code, values = {}) {
    super(renderPlaceholders(MESSAGES.errors[code], values));
  }
}

/**
 * Describes an untrusted JSON value for an error message, in a few printable characters.
 * @param {unknown} value
 */
export function describeValue(value) {
  const descriptions = MESSAGES.actual_values;
  if (value === null || value === undefined) return descriptions.missing;
  if (typeof value === "boolean") return formatValue(value);
  if (typeof value === "string")
    return /^[ -~]{0,40}$/.test(value) ? `"${value}"` : descriptions.string;
  if (typeof value === "number") {
    if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return descriptions.huge_number;
    const text = formatValue(value);
    return Number(text) === value
      ? text
      : renderPlaceholders(descriptions.rounded_number, { number: text });
  }
  if (Array.isArray(value)) return value.length ? descriptions.list : descriptions.empty_list;
  return descriptions.object;
}
