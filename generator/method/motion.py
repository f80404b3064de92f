"""The motion score: the distance of a questioned trace from several references by one writer."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from generator.core.arrays import FloatArray
from generator.core.errors import create_input_error, describe_value
from generator.core.trace import Trace
from generator.core.validation import convert_to_builtins, validate_traces
from generator.method.compare import create_comparable_arrays
from generator.method.constants import (
    MOTION_DURATION_EXPONENT,
    MOTION_MIN_REFERENCES,
    MOTION_MIN_SPREAD,
    MOTION_REPLAY_MAX_DISTANCE,
    MOTION_REPLAY_SPREAD_FRACTION,
)
from generator.method.motion_distance import compute_motion_distances
from generator.method.motion_features import create_motion_series, extract_motion_features

__all__ = [
    "MotionResult",
    "compare_to_references",
    "compute_duration_ratios",
    "compute_motion_scores",
    "compute_replay_threshold",
    "extract_motion_features",
]


class MotionResult(TypedDict):
    #: Lower is closer to the references.
    score: float
    #: From the questioned trace to each reference.
    distances: list[float]
    #: The symmetric matrix of distances among the references.
    reference_distances: list[list[float]]
    #: The questioned trace's duration over the references' mean duration.
    duration_ratio: float
    #: Whether the questioned trace is closer to a reference than a real repetition gets.
    is_replay: bool


def compare_to_references(references: Sequence[Trace], questioned: Trace) -> MotionResult:
    """Score `questioned` against `references`, using only x, y and time.

    Args:
        references: Two or more traces of one mark by one writer. Columns may be lists, tuples or
            NumPy arrays.
        questioned: The trace to score.

    Returns:
        The result, which contains only JSON types. See `docs/motion.md`.

    Raises:
        InputError: There are too few references, or a trace is invalid or has zero length.
            Messages number the references from 1, and `questioned` after them.

    Example:
        >>> *references, questioned = generator.read("marks.json")
        >>> score = generator.compare_to_references(references, questioned)["score"]
    """
    traces = _validate_arguments(convert_to_builtins(references), convert_to_builtins(questioned))
    series = [
        create_motion_series(create_comparable_arrays(trace, trace_number))
        for trace_number, trace in enumerate(traces, 1)
    ]
    matrix = _compute_distance_matrix([entry.features for entry in series])
    distances, reference_distances = matrix[-1, :-1], matrix[:-1, :-1]
    duration_ratio = compute_duration_ratios(
        series[-1].duration_ms, [entry.duration_ms for entry in series[:-1]]
    )
    return {
        "score": float(compute_motion_scores(distances, reference_distances, duration_ratio)),
        "distances": distances.tolist(),
        "reference_distances": reference_distances.tolist(),
        "duration_ratio": float(duration_ratio),
        "is_replay": bool(distances.min() < compute_replay_threshold(reference_distances)),
    }


def compute_motion_scores(
    distances: FloatArray, reference_distances: FloatArray, duration_ratios: FloatArray
) -> FloatArray:
    """Return the score of each questioned trace.

    Args:
        distances: Shape (questioned, references), or (references,) for one questioned trace.
        reference_distances: The square matrix of distances among the references.
        duration_ratios: The result of `compute_duration_ratios`, one per questioned trace.
    """
    combined = (distances.min(axis=-1) + distances.mean(axis=-1)) / 2
    normalised = combined / np.sqrt(_compute_spread(reference_distances))
    scores: FloatArray = normalised * duration_ratios**MOTION_DURATION_EXPONENT
    return scores


def compute_duration_ratios(durations: ArrayLike, reference_durations: ArrayLike) -> FloatArray:
    """Return `durations` over the mean reference duration. Both are `MotionSeries.duration_ms`."""
    ratios: FloatArray = np.asarray(durations) / np.asarray(reference_durations).mean()
    return ratios


def compute_replay_threshold(reference_distances: FloatArray) -> float:
    """Return the distance from a reference below which a trace is a replay of it."""
    return min(
        MOTION_REPLAY_SPREAD_FRACTION * _compute_spread(reference_distances),
        MOTION_REPLAY_MAX_DISTANCE,
    )


def _validate_arguments(references: object, questioned: object) -> list[Trace]:
    if not isinstance(references, list):
        raise create_input_error("bad-references", actual=describe_value(references))
    if len(references) < MOTION_MIN_REFERENCES:
        raise create_input_error(
            "few-references", count=len(references), minimum=MOTION_MIN_REFERENCES
        )
    if not isinstance(questioned, dict):
        raise create_input_error("bad-questioned", actual=describe_value(questioned))
    return validate_traces([*references, questioned])


def _compute_distance_matrix(features: list[FloatArray]) -> FloatArray:
    matrix = np.zeros((len(features), len(features)))
    upper_triangle = np.triu_indices(len(features), 1)
    matrix[upper_triangle] = compute_motion_distances(list(combinations(features, 2)))
    return matrix + matrix.T


def _compute_spread(reference_distances: FloatArray) -> float:
    """Return the mean distance between two references, at least `MOTION_MIN_SPREAD`."""
    count = len(reference_distances)
    return max(float(reference_distances.sum()) / (count * (count - 1)), MOTION_MIN_SPREAD)
