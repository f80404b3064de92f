"""The `motion` matcher: the distance and score of `method.motion`, on the compiled kernels."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.errors import create_input_error
from generator.core.progress import ProgressCallback
from generator.core.trace import Trace
from generator.matching.pairwise import pairwise
from generator.method.constants import (
    MOTION_DURATION_EXPONENT,
    MOTION_MAX_INTERVAL_MS,
    MOTION_MAX_POINTS,
    MOTION_MIN_POINTS,
    MOTION_MIN_REFERENCES,
    MOTION_STEP_MS,
)
from generator.method.motion import (
    compute_duration_ratios,
    compute_motion_scores,
    extract_motion_features,
)
from generator.method.motion_clock import create_motion_clock
from generator.method.trace_arrays import create_trace_arrays

MOTION_NOTES = {
    "Resampling": (
        f"Samples are resampled at {MOTION_STEP_MS} ms intervals, to between {MOTION_MIN_POINTS} "
        f"and {MOTION_MAX_POINTS:,} points. Pen lifts are interpolated linearly, and pauses are "
        f"clamped to {MOTION_MAX_INTERVAL_MS} ms."
    ),
    "Features": (
        "Position, velocity and acceleration in x and y, and jerk along and across the path, "
        "standardised within the sample. Pressure and pen angles are not used."
    ),
    "Distance": "Exact DTW, with the mean absolute difference of the features as the local cost.",
    "Five-reference score": (
        "(Minimum + mean distance to the references) / 2 / sqrt(mean distance among the "
        "references), multiplied by (duration / mean reference duration) to the power "
        f"{MOTION_DURATION_EXPONENT:g}."
    ),
}


def compute_motion_matrix(
    series: Sequence[FloatArray],
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Return exact DTW distances on the mean absolute difference. See `pairwise`."""
    distances = pairwise(series, "manhattan", threads, progress=progress)
    if len(series):
        distances /= series[0].shape[1]
    return distances


def score_traces(
    references: Sequence[Trace],
    questioned: Sequence[Trace],
    threads: int | None = None,
    *,
    extract_features: Callable[[Trace], FloatArray] = extract_motion_features,
    compute_matrix: Callable[..., FloatArray] = compute_motion_matrix,
) -> FloatArray:
    """Apply the motion score's formula to each of `questioned`. Lower is closer to `references`.

    With the default distance, this is the `score` of `generator.compare_to_references`.

    Raises:
        InputError: If there are fewer than two `references`.
    """
    count = len(references)
    if count < MOTION_MIN_REFERENCES:
        raise create_input_error("few-references", count=count, minimum=MOTION_MIN_REFERENCES)
    traces = [*references, *questioned]
    distances = compute_matrix([extract_features(trace) for trace in traces], threads)
    return score_distances(distances, compute_durations(traces), range(count))[count:]


def compute_durations(traces: Sequence[Trace]) -> FloatArray:
    """Return the `MotionClock.duration_ms` of each trace."""
    clocks = (create_motion_clock(create_trace_arrays(trace)) for trace in traces)
    return np.array([clock.duration_ms for clock in clocks])


def score_distances(
    distances: FloatArray, durations: FloatArray, reference_indices: Iterable[int]
) -> FloatArray:
    """Score every row of the square matrix `distances` against the rows `reference_indices`."""
    indices = list(reference_indices)
    return compute_motion_scores(
        distances[:, indices],
        distances[np.ix_(indices, indices)],
        compute_duration_ratios(durations, durations[indices]),
    )
