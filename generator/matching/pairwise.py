"""All-pairs distance matrices by exact DTW, FastDTW and shape-context DTW (SC-DTW).

The kernels are imported on first use, so that this module can be imported without Numba.
"""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from generator.core.arrays import FloatArray
from generator.core.errors import InputError
from generator.core.extras import require_extra
from generator.core.progress import ProgressCallback
from generator.matching.series import concatenate_series

#: The index of a cost is its code in the kernels.
COSTS = ("euclidean", "squared", "manhattan")
#: With fewer points in all, float32 would save less time than its kernel takes to compile.
MIN_FLOAT32_POINTS = 40_000
FASTDTW_RADIUS = 1
SC_DTW_BIN_EDGES = np.geomspace(1 / 8, 4, 9)

FLOAT32_NOTES = {
    "Precision": (
        f"A distance matrix over at least {MIN_FLOAT32_POINTS:,} points is computed in float32, "
        "with a relative error of about 1e-6. Smaller matrices are computed in float64."
    ),
}
FASTDTW_NOTES = {
    "FastDTW radius": f"The radius is {FASTDTW_RADIUS}.",
    "FastDTW variant": (
        "The algorithm is that of the pure-Python fastdtw package: downsampling drops an unpaired "
        "last point, the coarse path is dilated before it is upsampled, and a series of fewer than "
        f"{FASTDTW_RADIUS + 2} points is aligned exactly."
    ),
    "FastDTW ties": (
        "As in that package, ties prefer a step along the first sample, then a step along the "
        "second, then the diagonal. The distance between identical samples is always 0."
    ),
}
SC_DTW_NOTES = {
    "SC-DTW bin edges": (
        f"Absolute differences in a feature are counted in {len(SC_DTW_BIN_EDGES) + 1} bins, with "
        f"{len(SC_DTW_BIN_EDGES)} log-spaced edges from {SC_DTW_BIN_EDGES[0]:g} to "
        f"{SC_DTW_BIN_EDGES[-1]:g} standard deviations. The first bin starts at 0, and the last is "
        "unbounded."
    ),
    "SC-DTW normalisation": (
        "Counts are divided by the number of other points in the sample, so each histogram sums to "
        "1. The local cost is summed over the features."
    ),
    "SC-DTW empty bins": "A bin that is empty in both histograms (0/0) contributes 0.",
}


def pairwise(
    series: Iterable[ArrayLike],
    cost: str = "euclidean",
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Compute the exact DTW distance between every pair of series.

    The distance between series of n and m points is the total cost of the optimal warping path
    divided by sqrt(n * m). There is no window, and features are not standardised. The first call
    compiles the kernels, which are then cached on disk.

    Args:
        series: Arrays of real numbers with shape (points, features). The number of points may
            vary; the number of features may not.
        cost: The local cost between two points: "euclidean", "squared" (squared Euclidean) or
            "manhattan".
        threads: The maximum number of worker threads; by default, one per available CPU. It does
            not affect the result.
        progress: Called periodically, on the calling thread, with the number of pairs completed
            since the previous call.

    Returns:
        A symmetric float64 matrix with one row per series and a zero diagonal.

    Raises:
        InputError: If a series is empty, has the wrong shape, has masked values, or contains
            anything but finite real numbers of magnitude at most 1e100; if `cost` or `threads` is
            invalid; or if Numba (the `study` extra) is not installed.

    Example:
        >>> import generator
        >>> a = [[0, 0]]
        >>> b = [[0, 0], [0, 0], [0, 0], [3, 4]]
        >>> generator.pairwise([a, b]).tolist()
        [[0.0, 2.5], [2.5, 0.0]]
    """
    return compute_dtw_matrix(series, cost, threads, progress=progress)


def compute_dtw_matrix(
    series: Iterable[ArrayLike],
    cost: str = "euclidean",
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
    allow_float32: bool = False,
) -> FloatArray:
    """Compute `pairwise`, in float32 if `allow_float32` and the input is large.

    float32 is twice as fast, with a relative error of about 1e-6. `series` must then be z-scored,
    so that no value overflows.
    """
    require_extra("numba")
    from generator.matching.kernels.scheduling import compute_distance_matrix
    from generator.matching.kernels.warping import compute_dtw_totals

    validate_cost(cost)
    thread_count = _resolve_thread_count(threads)
    points, spans = concatenate_series(series)
    use_float32 = allow_float32 and len(points) >= MIN_FLOAT32_POINTS
    return compute_distance_matrix(
        compute_dtw_totals,
        points.astype(np.float32) if use_float32 else points,
        spans,
        COSTS.index(cost),
        sort_by_length=True,
        thread_count=thread_count,
        progress=progress,
    )


def compute_fastdtw_matrix(
    series: Iterable[ArrayLike],
    cost: str = "euclidean",
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Compute FastDTW distances, an upper bound on exact DTW. See `FASTDTW_NOTES`.

    The parameters, result and errors are those of `pairwise`.
    """
    require_extra("numba")
    from generator.matching.kernels.scheduling import compute_distance_matrix
    from generator.matching.kernels.warping import compute_fastdtw_totals

    validate_cost(cost)
    thread_count = _resolve_thread_count(threads)
    points, spans = concatenate_series(series)
    # FastDTW's tie-breaking depends on which series comes first, so the input order is kept.
    return compute_distance_matrix(
        compute_fastdtw_totals,
        points,
        spans,
        COSTS.index(cost),
        FASTDTW_RADIUS,
        sort_by_length=False,
        thread_count=thread_count,
        progress=progress,
    )


def compute_sc_dtw_matrix(
    series: Iterable[ArrayLike],
    threads: int | None = None,
    *,
    progress: ProgressCallback | None = None,
) -> FloatArray:
    """Compute exact DTW distances on the shape contexts of z-scored series. See `SC_DTW_NOTES`.

    The parameters, result and errors are those of `pairwise`; the local cost is chi-squared.
    """
    require_extra("numba")
    from generator.matching.kernels.scheduling import compute_distance_matrix
    from generator.matching.kernels.shape_context import (
        compute_sc_dtw_totals,
        compute_shape_contexts,
    )

    thread_count = _resolve_thread_count(threads)
    points, spans = concatenate_series(series)
    return compute_distance_matrix(
        compute_sc_dtw_totals,
        compute_shape_contexts(points, spans, SC_DTW_BIN_EDGES),
        spans,
        sort_by_length=True,
        thread_count=thread_count,
        progress=progress,
    )


def validate_cost(cost: object, allowed_costs: Sequence[str] = COSTS) -> None:
    """Raise `InputError` unless `cost` is one of `allowed_costs`."""
    if not isinstance(cost, str) or cost not in allowed_costs:
        raise InputError(f"`cost` must be one of {', '.join(allowed_costs)}, got {cost!r}.")


def _resolve_thread_count(threads: object) -> int:
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if isinstance(threads, bool) or not isinstance(threads, Integral) or int(threads) < 1:
        raise InputError(f"`threads` must be a positive integer, got {threads!r}.")
    return int(threads)
