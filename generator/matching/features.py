"""The paper's 20 features per point, and z-score standardisation."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.errors import InputError
from generator.core.trace import Trace
from generator.core.validation import convert_to_builtins, validate_trace
from generator.method.constants import MIN_STEP_LENGTH, TIME_FLOOR_MS
from generator.method.timestamps import make_timestamps_monotonic, spread_duplicate_timestamps
from generator.method.trace_arrays import TraceArrays, create_trace_arrays

#: For a trace scaled to size 1, a smaller standard deviation is rounding error.
MIN_FEATURE_STD = 1e-8


def extract_features(trace: Trace) -> FloatArray:
    """Extract the 20 features per point of Lai, Tsai, Hsu and Yang, each z-scored within `trace`.

    Args:
        trace: One trace, such as `generator.read(path)[0]`. Columns may be lists, tuples or NumPy
            arrays.

    Returns:
        A float64 array of shape (points, 20), for `generator.pairwise`. The columns are x, y,
        hypot(x, y), dx, dy, hypot(dx, dy); p, dp; vx, vy, v; ax, ay, hypot(ax, ay), centripetal
        acceleration; dx / hypot(dx, dy), dy / hypot(dx, dy), vx / v, theta, arctan(dtheta / dt).
        A constant feature, such as missing pressure, is 0. A sample that repeats the preceding
        position and time has no row.

    Raises:
        InputError: If `trace` is not a valid trace.

    Example:
        >>> import generator
        >>> stroke = {"x": [0, 3, 4], "y": [0, 4, 9], "t": [0, 10, 20]}
        >>> generator.extract_features({"strokes": [stroke]}).shape
        (3, 20)
    """
    converted = convert_to_builtins(trace)
    if not isinstance(converted, dict):
        raise InputError(
            "`trace` must be one trace, such as generator.read(path)[0], "
            f"got {type(trace).__name__}."
        )
    return extract_paper_features(validate_trace(converted, 1))


def get_feature_points(trace: Trace) -> TraceArrays:
    """Return the points of `trace`, with timestamps corrected as in the page's method."""
    return spread_duplicate_timestamps(make_timestamps_monotonic(create_trace_arrays(trace)))


def extract_paper_features(trace: Trace) -> FloatArray:
    """Return `extract_features` of a validated `trace`."""
    return _compute_features(get_feature_points(trace))


def extract_uncentred_features(characters: Sequence[Trace]) -> list[FloatArray]:
    """Return the paper's features of each character of one sample, without centring the character.

    This is the control for centring. x and y are measured from the mean of the whole sample, so
    each character keeps its offset within the line. Their divisor is still the character's standard
    deviation, so the origin is the only difference from `extract_paper_features`. The sample's
    deviation would shrink the character, and that lowers the distance as much as the offset raises
    it.
    """
    character_points = [get_feature_points(character) for character in characters]
    positions = [np.column_stack((points.x, points.y)) for points in character_points]
    sample_centroid = np.concatenate(positions).mean(axis=0)
    series = [_compute_features(points) for points in character_points]
    for features, position in zip(series, positions, strict=True):
        is_varying = features[:, :2].any(axis=0)
        offset = position.mean(axis=0) - sample_centroid
        features[:, :2] += _divide_or_zero(offset, position.std(axis=0) * is_varying)
    return series


def _compute_features(points: TraceArrays) -> FloatArray:
    position = np.array((points.x, points.y))
    position -= position.sum(axis=1, keepdims=True) / len(points.x)
    # Scale cancels in a z-score. Dividing by it first makes MIN_FEATURE_STD independent of units.
    position /= max(*np.ptp(position, axis=1), MIN_STEP_LENGTH)
    return standardise_columns(compute_raw_features(replace(points, x=position[0], y=position[1])))


def compute_raw_features(points: TraceArrays) -> FloatArray:
    """Return the unstandardised features of `points`, with shape (points, 20).

    Derivatives are forward differences, also across pen lifts. The last point repeats the
    preceding difference.
    """
    x, y, pressure = points.x, points.y, points.pressure
    dx, dy, dp, dt = _compute_differences(x, y, pressure, points.t)
    dt = np.maximum(dt, TIME_FLOOR_MS) / 1000
    vx, vy = dx / dt, dy / dt
    step_length = np.hypot(dx, dy)
    speed = step_length / dt
    cosine, sine = _divide_or_zero(np.array((dx, dy)), step_length)
    # Equals arctan(dy / dx), and is also defined where dx is 0.
    theta = np.arctan2(np.where(dx < 0, -dy, dy), np.abs(dx))
    ax, ay, theta_rate = _compute_differences(vx, vy, theta) / dt

    position = x, y, np.hypot(x, y), dx, dy, step_length
    acceleration = ax, ay, np.hypot(ax, ay), cosine * ay - sine * ax
    # The paper lists both dx / hypot(dx, dy) and vx / v, which are equal.
    angles = cosine, sine, cosine, theta, np.arctan(theta_rate)
    return np.array((*position, pressure, dp, vx, vy, speed, *acceleration, *angles)).T


def standardise_columns(columns: FloatArray) -> FloatArray:
    """Z-score each column. A column with a deviation of at most `MIN_FEATURE_STD` becomes 0."""
    # On short series, `mean` and `std` take twice as long as these sums.
    centred = columns - columns.sum(axis=0) / len(columns)
    std = np.sqrt((centred * centred).sum(axis=0) / len(columns))
    return _divide_or_zero(centred, std * (std > MIN_FEATURE_STD))


def _compute_differences(*channels: FloatArray) -> FloatArray:
    """Return one row of forward differences per channel, with the last difference repeated."""
    values = np.array(channels)
    differences = np.zeros(values.shape)
    if values.shape[1] > 1:
        differences[:, :-1] = values[:, 1:] - values[:, :-1]
        differences[:, -1] = differences[:, -2]
    return differences


def _divide_or_zero(numerator: FloatArray, denominator: FloatArray) -> FloatArray:
    return numerator / np.where(denominator == 0, np.inf, denominator)
