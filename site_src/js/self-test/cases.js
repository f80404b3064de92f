// Runs a self-test case through the code that scores the user's traces.
// The cases and their expected values come from generator/site/self_test_cases.py.
import { TOLERANCE } from "../core/constants.js";
import { InputError } from "../core/errors.js";
import { MESSAGES } from "../core/messages.js";
import { EXAMPLE_TRACES, FIXTURE_TRACES } from "../core/page-data.js";
import { formatValue, getByPath, renderPlaceholders } from "../core/placeholders.js";
import { parseFile } from "../formats/trace-json.js";
import { createTraceFile, encodeJson } from "../formats/writer.js";
import { compare } from "../method/compare.js";
import { compareToReferences } from "../method/motion.js";
import { findOptimalPath, wrapCostMatrix } from "../method/warping.js";

/** @typedef {import("../core/page-data.js").SelfTestCase} SelfTestCase */

/** @type {Record<string, Trace>} */
const TRACES_BY_NAME = { ...FIXTURE_TRACES, A: EXAMPLE_TRACES[0], B: EXAMPLE_TRACES[1] };

/** @type {Record<SelfTestCase["kind"], (input: JsonValue, traces: Trace[]) => unknown>} */
const RUNNERS = {
  warp: (rows) => findOptimalPath(...wrapCostMatrix(rows)),
  compare: (settings, [a, b]) => compare(a, b, settings),
  motion: (_, [questioned, ...references]) => compareToReferences(references, questioned),
  read: (size) => {
    try {
      parseFile("case.json", createFileBytes(size));
      return { outcome: "accepted" };
    } catch (error) {
      if (error instanceof InputError) return { outcome: error.message };
      throw error;
    }
  },
};

/** @type {Record<string, (actual: JsonValue, expected: JsonValue) => boolean>} */
const OPERATORS = {
  equals: (actual, expected) =>
    typeof actual === "number" && typeof expected === "number"
      ? Math.abs(actual - expected) <= TOLERANCE * Math.max(1, Math.abs(expected))
      : JSON.stringify(actual) === JSON.stringify(expected),
  above: (actual, expected) => actual > expected,
  includes: (actual, expected) => Array.isArray(actual) && actual.includes(expected),
};

/**
 * Returns whether every input meets every assertion, and a line of text for each assertion.
 * An exception fails the case.
 * @param {SelfTestCase} testCase
 */
export function* runCase({ kind, trace_names, inputs, assertions }) {
  const traces = trace_names.map((name) => TRACES_BY_NAME[name]);
  const results = [];
  try {
    for (const input of inputs) {
      results.push(RUNNERS[kind](input, traces));
      yield;
    }
  } catch (actual) {
    return { passed: false, lines: [renderPlaceholders(MESSAGES.check_results.error, { actual })] };
  }
  let passed = true;
  const lines = [];
  for (const { label, path, operator, expected } of assertions) {
    const values = results.map((result) => getByPath(result, path));
    passed &&= values.every((actual) => OPERATORS[operator](actual, expected));
    lines.push(
      renderPlaceholders(MESSAGES.check_results[operator], {
        label: MESSAGES.check_labels[label],
        expected: formatCaseValue(expected),
        actual: [...new Set(values.map(formatCaseValue))].join("; "),
      }),
    );
  }
  return { passed, lines };
}

/** @param {JsonValue} value @returns {string} */
function formatCaseValue(value) {
  if (Array.isArray(value)) return `[${value.map(formatCaseValue)}]`;
  const text = formatValue(value);
  return MESSAGES.check_values[text] ?? MESSAGES.keywords[text] ?? text;
}

/**
 * Encodes a trace file with the given stroke and sample counts, padded with spaces to `bytes`.
 * @param {{strokes: number, samples: number, bytes?: number}} size
 */
function createFileBytes({ strokes, samples, bytes }) {
  const column = Array.from({ length: samples / strokes }, (_, i) => i % 10);
  const stroke = { x: column, y: column, t: column };
  const encoded = encodeJson(
    createTraceFile([{ input: "unknown", strokes: Array(strokes).fill(stroke) }]),
  );
  const padded = new Uint8Array(bytes ?? encoded.length).fill(" ".charCodeAt(0));
  padded.set(encoded);
  return padded;
}
