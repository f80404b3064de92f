"""Warping paths under a matcher's own features and local cost."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from generator.core.arrays import FloatArray, IntArray
from generator.core.trace import Trace
from generator.matching.matchers import Matcher
from generator.matching.pairwise import SC_DTW_BIN_EDGES
from generator.method.constants import MOTION_MAX_POINTS
from generator.method.warping import find_optimal_path


@dataclass(frozen=True)
class Alignment:
    """For each cell of a warping path, an index into each series and the local cost."""

    a_indices: IntArray
    b_indices: IntArray
    costs: FloatArray


def extract_alignable_series(trace: Trace, matcher: Matcher) -> FloatArray:
    """Return the rows that `matcher` aligns, downsampled by `compute_stride`."""
    series = matcher.extract_features(trace)
    if matcher.name == "sc-dtw":
        from generator.matching.kernels.shape_context import compute_shape_contexts

        spans = np.array([[0, len(series)]])
        series = compute_shape_contexts(series, spans, SC_DTW_BIN_EDGES).astype(np.float64)
    return series[:: compute_stride(len(series))]


def compute_stride(point_count: int) -> int:
    """Return the stride that keeps at most `MOTION_MAX_POINTS` of `point_count` points.

    Backtracking needs the full cost matrix. Distance matrices always use every point.
    """
    return math.ceil(point_count / MOTION_MAX_POINTS)


def align_series(a: FloatArray, b: FloatArray, matcher_name: str) -> Alignment:
    """Align two downsampled series by exact DTW, on the local cost of a built-in matcher."""
    costs = _COST_FUNCTIONS[matcher_name](a, b)
    result = find_optimal_path(costs)
    assert result, "a finite cost matrix always has a warping path"
    a_indices, b_indices = np.array(result[1]).T
    return Alignment(a_indices, b_indices, costs[a_indices, b_indices])


def average_by_index(indices: IntArray, values: FloatArray) -> FloatArray:
    """Return the mean of `values` for each row of a series, given both for each cell of a path."""
    return np.bincount(indices, values) / np.bincount(indices)


def _compute_chi_squared_costs(a: FloatArray, b: FloatArray) -> FloatArray:
    return np.array([((row - b) ** 2 / (row + b)).sum(axis=1) for row in a])


#: The local cost matrix of each matcher, up to a constant factor.
_COST_FUNCTIONS: dict[str, Callable[[FloatArray, FloatArray], FloatArray]] = {
    "motion": partial(cdist, metric="cityblock"),
    "tuned": partial(cdist, metric="cityblock"),
    "dtw": partial(cdist, metric="euclidean"),
    "fastdtw": partial(cdist, metric="euclidean"),
    "sc-dtw": _compute_chi_squared_costs,
}
