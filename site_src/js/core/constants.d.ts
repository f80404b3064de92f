// Generated at build time by generator/site/js_constants.py.

export const TOLERANCE: number;
export const MIN_STEP_LENGTH: number;
export const TIME_FLOOR_MS: number;
export const DUPLICATE_TIME_THRESHOLD_MS: number;
export const MAX_CLAMPED_STEP_FRACTION: number;
export const MAX_RAW_POINTS: number;
export const SMOOTHING_COEFFICIENTS: number[];
export const SMOOTHING_DIVISOR: number;
export const EPSILON: number;
export const NARROW_SPREAD_FRACTION: number;
export const SPIKE_DIVISORS: number;
export const SPIKE_COST_FRACTION: number;
export const SPIKE_MAX_PATH_FRACTION: number;
export const MUTING_CAUTIONS: string[];
export const REMEDY_POINT_COUNTS: number[];
export const SHAPE_WEIGHTS: Record<Channel, number>;
export const DURATION_RATIO_THRESHOLD: number;
export const DIFFERENT_SHAPE_THRESHOLD: number;
export const SHAPE_TURNING_MARGIN: number;
export const PACE_THRESHOLD_PERCENT: number;
export const STRETCH_COUNT: number;
export const RELAXATIONS: Record<NoPathResult["no_path"], SettingChanges>;

export const MOTION_STEP_MS: number;
export const MOTION_MIN_POINTS: number;
export const MOTION_MAX_POINTS: number;
export const MOTION_MIN_INTERVAL_MS: number;
export const MOTION_MAX_INTERVAL_MS: number;
export const MOTION_SMOOTHING_KERNEL: number[];
export const MOTION_SPEED_OFFSET_FRACTION: number;
export const MOTION_DURATION_EXPONENT: number;
export const MOTION_MIN_REFERENCES: number;
export const MOTION_MIN_SPREAD: number;
export const MOTION_REPLAY_SPREAD_FRACTION: number;
export const MOTION_REPLAY_MAX_DISTANCE: number;

export const FORMAT: string;
export const VERSION: number;
export const MAX_BYTES: number;
export const MAX_SAMPLES: number;
export const MAX_STROKES: number;
export const MAX_MAGNITUDE: number;
export const MAX_DEPTH: number;
export const MIN_MEAN_INTERVAL_MS: number;
export const MAX_MEAN_INTERVAL_MS: number;
export const MIN_CHECKED_STEPS: number;
export const JSON_START_PATTERN: string;
export const INPUTS: Input[];
export const COLUMNS: Column[];
export const TEXT_KEYS: string[];
export const FLAG_KEYS: string[];

export const SETTINGS: Record<string, { options: Value[]; span: Point | null; allowed: string }>;
export const DEFAULTS: Settings;
export const WINDOWS: (number | null)[];
export const MULTIVERSE: Record<string, SettingChanges[]>;
