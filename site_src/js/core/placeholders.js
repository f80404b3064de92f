// Placeholders: a dotted path in braces, with an optional format specifier.
// Mirrors generator/core/placeholders.py.
import { MESSAGES } from "./messages.js";

const PLACEHOLDER_PATTERN = /\{([a-z][\w.]*)(?::(\w+))?\}/g;

/** @param {string} template @param {JsonValue} context */
export function renderPlaceholders(template, context) {
  return template.replace(PLACEHOLDER_PATTERN, (_, path, format) => {
    const value = getByPath(context, path);
    const text = formatValue(value, format);
    return value === null || typeof value === "boolean" ? MESSAGES.keywords[text] : text;
  });
}

/** @param {string} template */
export function listPlaceholderPaths(template) {
  return [...template.matchAll(PLACEHOLDER_PATTERN)].map((match) => match[1]);
}

/** @param {JsonValue} context @param {string} path @returns {JsonValue} */
export function getByPath(context, path) {
  return path.split(".").reduce((value, key) => value?.[key], context) ?? null;
}

/** @param {Value | undefined} value @param {string} [format] @returns {string} */
export function formatValue(value, format) {
  if (typeof value !== "number") return String(value ?? "none");
  if (!format) return formatFixed(value, 9).replace(/\.?0+$/, "");
  if (format === "count" || (format === "score" && value >= 100))
    return formatFixed(value, 0).replace(/\B(?=(\d{3})+$)/g, ",");
  if (format === "score") return formatFixed(value, getScoreDecimals(value));
  if (format === "percent") return formatPercent(value);
  if (format === "seconds") return formatFixed(value / 1000, 2);
  if (/^\d+$/.test(format)) return formatFixed(value, Number(format));
  const template = MESSAGES.nouns[format][value === 1 ? "one" : "other"];
  return renderPlaceholders(template, { count: formatValue(value, "count") });
}

/** @param {number} value */
function getScoreDecimals(value) {
  if (value === 0) return 0;
  if (value >= 1) return 2;
  return value >= 0.001 ? 3 : 6;
}

/** @param {number} value @param {number} decimals */
function formatFixed(value, decimals) {
  // toFixed rounds half up, but uses exponent notation from 1e21 and keeps the sign of a rounded zero.
  if (Math.abs(value) >= 1e21) return BigInt(value) + (0).toFixed(decimals).slice(1);
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

/** @param {number} value */
function formatPercent(value) {
  if (value > 0 && value < 1) return "<1";
  return value > 99 && value < 100 ? ">99" : formatFixed(value, 0);
}
