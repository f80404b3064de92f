// Shared types. The trace types mirror generator/core/trace.py, and the results mirror
// generator/method/report.py.

type Input = "pen" | "touch" | "mouse" | "unknown";
type Column = "x" | "y" | "t" | "pressure" | "altitude" | "azimuth";
type Stroke = Record<"x" | "y" | "t", number[]> & Partial<Record<Column, number[]>>;

interface Trace {
  input: Input;
  strokes: Stroke[];
  label?: string;
  device?: string;
  uncalibrated_pressure?: boolean;
}

type Channel = "direction" | "speed" | "lift" | "pressure";
type Value = string | number | boolean | null;

interface Settings extends Record<Channel, number> {
  duplicate_times: "spread" | "keep";
  translation: "centroid" | "first" | "none";
  scale: boolean;
  rotation: boolean;
  resampling: "arc" | "raw";
  points: number;
  smoothing: boolean;
  window: number | null;
  stroke_constraint: boolean;
  [name: string]: Value;
}

type SettingChanges = Partial<Settings>;

interface TraceFile {
  traces: Trace[];
  settings: SettingChanges;
}

/** Flat columns. Stroke k is the samples from bounds[k] up to bounds[k + 1]. */
interface TraceArrays extends Record<"x" | "y" | "t" | "pressure", number[]> {
  bounds: number[];
}

interface Frame {
  centroid: Point;
  /** Cosine and sine of the angle to remove, or null for no rotation. */
  rotation: Point | null;
  origin: Point;
  diagonal: number;
  divisor: number;
}

interface Channels extends Record<"cos" | "sin" | "speed" | "lift" | "pressure", number[]> {
  points: TraceArrays;
  movingStepCount: number;
  /** Moving steps whose duration was clamped to TIME_FLOOR_MS. */
  clampedStepCount: number;
}

interface PreparedTrace {
  captured: TraceArrays;
  frame: Frame;
  channels: Channels;
}

type Spread = Record<"median" | "mad" | "divisor", number>;
type Spreads = Record<"speed" | "pressure", Spread>;

interface Pairing {
  a: Channels;
  b: Channels;
  /** The unprocessed traces from which `a` and `b` derive. */
  marks: TraceArrays[];
  spreads: Spreads;
  settings: Settings;
}

type Point = [number, number];
type WarpingPath = Point[];

interface PathResult {
  score: number;
  cost: number;
  path_length: number;
  path: WarpingPath;
  no_path: null;
  cautions: string[];
  muted: boolean;
  split: Record<Channel, number>;
  spikes: number[];
  relaxed: null;
}

interface NoPathResult extends Record<"score" | "cost" | "path_length" | "path" | "split", null> {
  no_path: "strokes" | "window";
  cautions: string[];
  muted: false;
  spikes: number[];
  relaxed: PathResult;
}

type ScoreResult = PathResult | NoPathResult;

/** Mirrors generator/method/motion.py. */
interface MotionResult {
  score: number;
  distances: number[];
  reference_distances: number[][];
  duration_ratio: number;
  is_replay: boolean;
}

/** Validated traces, A first, with the derived values that are independent of the settings. */
interface ComparisonInput {
  traces: Trace[];
  marks: TraceArrays[];
  /** Whether each trace comes from a pen that measured pressure. */
  pressureFlags: boolean[];
}

type Analysis =
  ReturnType<typeof import("./method/compare.js").analyzeTraces> extends Generator<
    unknown,
    infer Result
  >
    ? Result
    : never;

/** Untrusted JSON, or the context of a placeholder. */
// biome-ignore lint/suspicious/noExplicitAny: the type is unknown until it is validated
type JsonValue = any;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Renders an analysis. A slow view yields between its steps. */
type View = (analysis: Analysis) => void | Iterable<void>;
