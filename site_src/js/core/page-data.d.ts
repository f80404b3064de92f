// generator/site/page.py generates this module at build time.

export interface Assertion {
  /** A key of the messages in `check_labels`. */
  label: string;
  path: string;
  operator: "equals" | "above" | "includes";
  expected: Value | WarpingPath;
}

export interface SelfTestCase {
  kind: "warp" | "compare" | "motion" | "read";
  /** Keys of `FIXTURE_TRACES`, or "A" and "B" for the example. */
  trace_names: string[];
  /** Every input must meet every assertion. */
  inputs: JsonValue[];
  assertions: Assertion[];
}

export type Group = "repeat" | "later" | "forger" | "other";

/** Counts in bins of equal width in log space. Not every histogram has every group. */
export interface Histogram {
  min: number;
  max: number;
  counts: Record<Group, number[]>;
}

export interface Extras {
  repeats: Trace[];
  tracing: Trace;
  attempt: Trace;
}

/** Keyed by input type. `motion` is keyed by the number of references. */
export const REFERENCE_CORPORA: Record<
  string,
  { shape: Histogram; pace: Histogram; motion: Record<number, Histogram> }
>;
/** Null for a host's pair. */
export const EXAMPLE_EXTRAS: Extras | null;
export const EXAMPLE_TRACES: Trace[];
export const INITIAL_SETTINGS: Settings;
export const FIXTURE_TRACES: Record<string, Trace>;
export const SELF_TEST_CASES: SelfTestCase[];
export const VARIANTS: Record<string, string>[];
export const TOY_SERIES: Record<"a" | "b", number[]>;
