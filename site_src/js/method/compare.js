// The entry point of the method. generator/method/ is the reference.
import { DEFAULTS, SHAPE_WEIGHTS } from "../core/constants.js";
import { InputError } from "../core/errors.js";
import { validateSettings } from "../core/settings.js";
import { runAllSteps } from "../core/steps.js";
import { validateTraces } from "../core/validation.js";
import { exceedsClampLimit } from "./channels.js";
import { computeFinding } from "./finding.js";
import { applyWeightGuards, hasPenPressure } from "./guards.js";
import { prepareTrace } from "./prepare.js";
import { createProbe } from "./probe.js";
import { findTimeFloorRemedy } from "./remedy.js";
import { mergeSettings, overrideSettings, scorePairingInSteps } from "./score.js";
import { getRotationDegrees } from "./space.js";
import { computeSpreads } from "./standardisation.js";
import { computeTimingStatistics } from "./timestamps.js";
import { createTraceArrays, hasLength } from "./trace-arrays.js";

const SIDES = ["a", "b", "third"];

/**
 * Scores `b`, the constant-speed probe and an optional `third` trace against `a`, and returns the
 * report. Omitted settings take their defaults. Throws InputError for invalid traces or settings.
 * @param {Trace} a @param {Trace} b @param {SettingChanges | null} [settings] @param {Trace | null} [third]
 */
export function compare(a, b, settings, third) {
  const input = createComparisonInput(validateTraces(third ? [a, b, third] : [a, b]));
  const requested = mergeSettings(DEFAULTS, validateSettings(settings ?? {}));
  return runAllSteps(analyzeTraces(input, requested)).report;
}

/**
 * Converts validated traces for reuse across comparisons. Throws InputError if one has zero length.
 * @param {Trace[]} traces @returns {ComparisonInput}
 */
export function createComparisonInput(traces) {
  const marks = traces.map(createComparableArrays);
  return { traces, marks, pressureFlags: traces.map(hasPenPressure) };
}

/**
 * Returns the arrays of a validated `trace`. Throws InputError if it has zero length.
 * @param {Trace} trace @param {number} index
 */
export function createComparableArrays(trace, index) {
  const arrays = createTraceArrays(trace);
  if (!hasLength(arrays)) throw new InputError("dots-only", { trace: index + 1 });
  return arrays;
}

/**
 * Runs steps 1 to 9 for A and B. The score of the returned pairing is the headline score.
 * @param {ComparisonInput} input @param {Settings} requested
 */
export function preparePairing(input, requested) {
  const { marks } = input;
  const { applied, adjustments } = applyWeightGuards(requested, input);
  const [a, b] = [prepareTrace(marks[0], applied), prepareTrace(marks[1], applied)];
  const spreads = computeSpreads(a.channels, b.channels);
  /** @type {Pairing} */
  const pairing = {
    a: a.channels,
    b: b.channels,
    marks: marks.slice(0, 2),
    spreads,
    settings: applied,
  };
  return { prepared: [a, b], pairing, adjustments };
}

/**
 * Returns the report, with the intermediate results that the figures draw. Yields between steps.
 * @param {ComparisonInput} input @param {Settings} requested
 */
export function* analyzeTraces(input, requested) {
  const { traces, marks } = input;
  const { prepared, pairing, adjustments } = preparePairing(input, requested);
  const { settings, spreads } = pairing;
  yield;
  /** @type {Record<string, Pairing>} */
  const pairings = {
    b: pairing,
    probe: { ...pairing, b: createProbe(prepared[0], settings), marks: [marks[0], marks[0]] },
  };
  if (marks[2]) {
    prepared.push(prepareTrace(marks[2], settings));
    pairings.third = { ...pairing, b: prepared[2].channels, marks: [marks[0], marks[2]] };
  }
  const scores = {
    weighted: yield* scorePairings(pairings, {}),
    shape: yield* scorePairings(pairings, SHAPE_WEIGHTS),
  };
  const needsRemedy = Object.values(pairings).some(
    ({ a, b }) => exceedsClampLimit(a) || exceedsClampLimit(b),
  );
  const report = {
    settings,
    adjustments,
    finding: {
      ...computeFinding(pairing, scores.shape.b),
      sources_differ: hasDifferentSources(traces),
    },
    traces: Object.fromEntries(
      prepared.map((trace, index) => [SIDES[index], summarizeTrace(input, index, trace, settings)]),
    ),
    spreads,
    remedy: needsRemedy ? findTimeFloorRemedy(marks, settings) : null,
    scores,
  };
  return { input, requested, prepared, pairings, report };
}

/** @param {Record<string, Pairing>} pairings @param {SettingChanges} changes */
export function* scorePairings(pairings, changes) {
  /** @type {Record<string, ScoreResult>} */
  const results = {};
  for (const [side, pairing] of Object.entries(pairings)) {
    results[side] = yield* scorePairingInSteps(overrideSettings(pairing, changes));
    yield;
  }
  return results;
}

/** @param {Trace[]} traces */
function hasDifferentSources([a, b]) {
  /** @param {unknown[]} values @param {unknown} missingValue */
  const isDifferent = (values, missingValue) =>
    values[0] !== values[1] && !values.includes(missingValue);
  return isDifferent([a.input, b.input], "unknown") || isDifferent([a.device, b.device], undefined);
}

/** @param {ComparisonInput} input @param {number} index @param {PreparedTrace} prepared @param {Settings} settings */
function summarizeTrace({ traces, marks, pressureFlags }, index, { frame, channels }, settings) {
  return {
    samples: marks[index].x.length,
    strokes: traces[index].strokes.length,
    requested: settings.points,
    allocated: channels.speed.length,
    input: traces[index].input,
    has_pressure: pressureFlags[index],
    ...computeTimingStatistics(marks[index]),
    moving: channels.movingStepCount,
    floored: channels.clampedStepCount,
    origin: { x: frame.origin[0], y: frame.origin[1] },
    diagonal: frame.diagonal,
    degrees: getRotationDegrees(frame),
  };
}
