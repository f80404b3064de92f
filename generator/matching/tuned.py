"""The `tuned` matcher: the `motion` matcher, plus a pen-down alignment with pressure and tilt.

`python -m benchmarks.tuned` selects and cross-validates the three weights.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.progress import ProgressCallback
from generator.core.trace import Trace
from generator.matching.channels import find_measured_channels
from generator.matching.features import standardise_columns
from generator.matching.motion import MOTION_NOTES, compute_motion_matrix, score_traces
from generator.matching.pairwise import pairwise
from generator.method.constants import MOTION_SMOOTHING_KERNEL, TOLERANCE
from generator.method.motion_clock import create_motion_clock
from generator.method.motion_features import create_motion_series
from generator.method.trace_arrays import create_trace_arrays

#: The weight of pressure. Its derivative has half of it.
PRESSURE_WEIGHT = 2
TILT_WEIGHT = 2
#: The weight of the `motion` distance. The pen-down distance has weight 1.
MOTION_WEIGHT = 0.5

#: The columns of a series.
MOTION_COLUMNS, PRESSURE_COLUMNS, TILT_COLUMNS = slice(0, 8), slice(8, 10), slice(10, 12)
PEN_DOWN_COLUMN = 12

TUNED_NOTES = {
    "Resampling": MOTION_NOTES["Resampling"],
    "Features": (
        f"The eight motion features; z-scored pressure (weight {PRESSURE_WEIGHT:g}) and its "
        f"derivative (weight {PRESSURE_WEIGHT / 2:g}); and the pen's tilt in x and y (weight "
        f"{TILT_WEIGHT:g}), which is not standardised."
    ),
    "Missing channels": "Pressure and tilt are each used only if every compared sample has them.",
    "Distance": (
        f"The weighted mean of the motion distance (weight {MOTION_WEIGHT:g}) and of exact DTW on "
        "all features at the pen-down points only (weight 1)."
    ),
    "Five-reference score": MOTION_NOTES["Five-reference score"],
}


def extract_tuned_features(
    trace: Trace, pressure_weight: float = PRESSURE_WEIGHT, tilt_weight: float = TILT_WEIGHT
) -> FloatArray:
    """Return the weighted features of `trace`, with one row per tick of its `MotionClock`.

    The columns of a channel that `trace` did not measure are 0.
    """
    points = create_trace_arrays(trace)
    resample_column = create_motion_clock(points).resample_column
    stroke_indices = resample_column(points.stroke_indices.astype(np.float64))
    is_pen_down = np.abs(stroke_indices - stroke_indices.round()) < TOLERANCE
    series = np.zeros((len(is_pen_down), PEN_DOWN_COLUMN + 1))
    series[:, MOTION_COLUMNS] = create_motion_series(points).features
    series[:, PEN_DOWN_COLUMN] = is_pen_down

    channels = find_measured_channels(trace)
    if "pressure" in channels:
        pressure = resample_column(points.pressure) * is_pen_down
        pressure = np.convolve(pressure, MOTION_SMOOTHING_KERNEL, mode="same")
        z_scores = standardise_columns(
            np.column_stack((pressure, np.gradient(pressure)))[is_pen_down]
        )
        series[is_pen_down, PRESSURE_COLUMNS] = z_scores * (pressure_weight, pressure_weight / 2)
    if "altitude" in channels:
        altitude = np.concatenate([stroke["altitude"] for stroke in trace["strokes"]])
        azimuth = np.concatenate([stroke["azimuth"] for stroke in trace["strokes"]])
        # A z-score would remove the mean tilt, which a forger cannot see.
        tilt = tilt_weight * np.cos(altitude) * np.array((np.cos(azimuth), np.sin(azimuth)))
        series[:, TILT_COLUMNS] = np.column_stack([resample_column(values) for values in tilt])
    return series


def compute_tuned_matrix(
    series: Sequence[FloatArray],
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Return the weighted mean of the `motion` distances and the pen-down distances.

    `series` are results of `extract_tuned_features`. See `pairwise` for the other parameters.
    """
    alignment_count = 0

    def report_progress(increment: int) -> None:
        """Report one pair for every two alignments."""
        nonlocal alignment_count
        previous_pair_count = alignment_count // 2
        alignment_count += increment
        if progress:
            progress(alignment_count // 2 - previous_pair_count)

    motion_series = [features[:, MOTION_COLUMNS] for features in series]
    return combine_distances(
        compute_motion_matrix(motion_series, threads, progress=report_progress),
        compute_pen_down_matrix(series, threads, progress=report_progress),
    )


def compute_pen_down_matrix(
    series: Sequence[FloatArray],
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Return DTW distances over the pen-down rows, on the channels that all of `series` have."""
    shared_columns = [
        columns
        for columns in (PRESSURE_COLUMNS, TILT_COLUMNS)
        if all(features[:, columns].any() for features in series)
    ]

    def select_features(features: FloatArray) -> FloatArray:
        rows = features[features[:, PEN_DOWN_COLUMN] > 0]
        # The jumps across pen lifts inflate the deviations of the motion features.
        motion = standardise_columns(rows[:, MOTION_COLUMNS])
        return np.hstack((motion, *(rows[:, columns] for columns in shared_columns)))

    distances = pairwise(map(select_features, series), "manhattan", threads, progress=progress)
    # The same divisor as in the motion distance.
    distances /= MOTION_COLUMNS.stop
    return distances


def combine_distances(
    motion: FloatArray, pen_down: FloatArray, motion_weight: float = MOTION_WEIGHT
) -> FloatArray:
    """Return the weighted mean of the `motion` and `pen_down` distances."""
    return (motion_weight * motion + pen_down) / (motion_weight + 1)


compute_tuned_scores = partial(
    score_traces, extract_features=extract_tuned_features, compute_matrix=compute_tuned_matrix
)
