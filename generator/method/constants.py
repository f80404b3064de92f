"""Constants of the method. The page's script and prose receive them by name."""

from generator.core import stroke_length
from generator.core.settings import SettingChanges

#: Pixel data has many exact ties, which rounding errors would otherwise decide.
TOLERANCE = 1e-9
MIN_STEP_LENGTH = stroke_length.MIN_STEP_LENGTH

TIME_FLOOR_MS = 1.0
#: Timestamps closer together than this are duplicates.
DUPLICATE_TIME_THRESHOLD_MS = TIME_FLOOR_MS - 1e-6
MAX_CLAMPED_STEP_FRACTION = 0.25

MAX_RAW_POINTS = 1024
SMOOTHING_COEFFICIENTS = (-3, 12, 17, 12, -3)
SMOOTHING_DIVISOR = 35

EPSILON = 1e-6
NARROW_SPREAD_FRACTION = 0.02
SPIKE_DIVISORS = 10
SPIKE_COST_FRACTION = 0.5
SPIKE_MAX_PATH_FRACTION = 0.25
#: Cautions that invalidate the score.
MUTING_CAUTIONS = (
    "speed-epsilon",
    "speed-narrow",
    "pressure-epsilon",
    "pressure-narrow",
    "time-floor",
)
#: Point counts to try, in order, when too many step durations are clamped.
REMEDY_POINT_COUNTS = (768, 512, 384, 256, 192, 128, 96, 64, 48, 32, 24, 16)

SHAPE_WEIGHTS: SettingChanges = {"direction": 1, "speed": 0, "lift": 0, "pressure": 0}
DIFFERENT_SHAPE_THRESHOLD = 0.3
#: A shape score may exceed the lesser turning of the two traces by this much.
SHAPE_TURNING_MARGIN = 0.03
PACE_THRESHOLD_PERCENT = 8
STRETCH_COUNT = 16
#: Above this ratio of durations, the lead `both-close` becomes `one-longer`.
DURATION_RATIO_THRESHOLD = 1.25

#: The motion score. `docs/motion.md` gives the reason for each value.
MOTION_STEP_MS = 12
MOTION_MIN_POINTS = 32
MOTION_MAX_POINTS = 1024
#: Intervals between samples are clamped to this range, so time increases strictly.
MOTION_MIN_INTERVAL_MS = 1e-3
MOTION_MAX_INTERVAL_MS = 400
#: Binomial weights with a standard deviation of one step.
MOTION_SMOOTHING_KERNEL = (0.0625, 0.25, 0.375, 0.25, 0.0625)
#: This fraction of the mean speed is added to the speed before velocity is divided by it.
MOTION_SPEED_OFFSET_FRACTION = 0.1
MOTION_DURATION_EXPONENT = 0.1
MOTION_MIN_REFERENCES = 2
#: The lower bound on the mean distance among references, which is 0 if they are copies.
MOTION_MIN_SPREAD = 0.01
#: A replay is closer to a reference than both this fraction of the spread and this distance.
MOTION_REPLAY_SPREAD_FRACTION = 0.25
MOTION_REPLAY_MAX_DISTANCE = 0.05
