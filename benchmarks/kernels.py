"""Compares the all-pairs kernels with dtaidistance and fastdtw, on 20-dimensional random walks."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np
from dtaidistance.dtw_ndim import distance_matrix_fast
from fastdtw import fastdtw

from benchmarks.timing import BenchmarkResult, measure_min_times
from generator.core.arrays import FloatArray, IntArray
from generator.matching.features import standardise_columns
from generator.matching.pairwise import compute_fastdtw_matrix, compute_sc_dtw_matrix, pairwise

SEED = 2004
FEATURE_COUNT = 20
SMALL_SERIES_COUNT = 10
REPEAT_COUNT = 5
#: Calls of about 1 ms need more repeats for a stable minimum.
SMALL_REPEAT_COUNT = 25


def run_benchmarks() -> Iterator[BenchmarkResult]:
    rng = np.random.default_rng(SEED)
    lengths_by_name = {
        "SVC2004's lengths": rng.lognormal(np.log(187), 0.45, 64).clip(80, 713).astype(np.intp),
        "30-70 points": rng.integers(30, 71, 250),
    }
    for name, lengths in lengths_by_name.items():
        series = _generate_random_walks(rng, lengths)
        subset = series[:SMALL_SERIES_COUNT]
        subset_label = f"{len(subset)} series, {name}"
        yield from _compare_with_dtaidistance(subset_label, subset, SMALL_REPEAT_COUNT)
        yield from _compare_with_dtaidistance(f"{len(series)} series, {name}", series, REPEAT_COUNT)
        yield _compare_with_fastdtw(subset_label, subset)


def _generate_random_walks(rng: np.random.Generator, lengths: IntArray) -> list[FloatArray]:
    return [
        standardise_columns(rng.normal(size=(length, FEATURE_COUNT)).cumsum(axis=0))
        for length in lengths
    ]


def _compare_with_dtaidistance(
    label: str, series: list[FloatArray], repeat_count: int
) -> Iterator[BenchmarkResult]:
    calls = (
        partial(distance_matrix_fast, series, parallel=False),
        partial(pairwise, series, "squared", threads=1),
        partial(pairwise, series, "euclidean", threads=1),
        partial(pairwise, series, "euclidean", threads=2),
        partial(compute_sc_dtw_matrix, series, threads=1),
    )
    # These untimed calls also compile the kernels.
    baseline_distances, distances, *_ = (call() for call in calls)
    lengths = np.array([len(points) for points in series])
    cell_counts = np.outer(lengths, lengths)
    # dtaidistance returns the square root of the total cost.
    max_error = np.abs(distances - baseline_distances**2 / np.sqrt(cell_counts)).max()
    total_cell_count = int(np.triu(cell_counts, 1).sum())
    baseline_ns, squared_ns, euclidean_ns, parallel_ns, sc_dtw_ns = (
        seconds / total_cell_count * 1e9 for seconds in measure_min_times(calls, repeat_count)
    )

    def format_ratio(ratio: float, measured_ns: float, reference_ns: float) -> str:
        return f"{ratio:.2f}x ({measured_ns:.2f} vs {reference_ns:.2f} ns per cell)"

    yield BenchmarkResult(
        f"`pairwise`, squared, one thread; {label}",
        "4x dtaidistance, equal to 1e-9",
        f"{format_ratio(baseline_ns / squared_ns, squared_ns, baseline_ns)}, "
        f"equal to {max_error:.0e}",
        bool(baseline_ns >= 4 * squared_ns and max_error <= 1e-9),
    )
    yield BenchmarkResult(
        f"`pairwise`, Euclidean; {label}",
        "Within 1.5x the squared cost's time",
        format_ratio(euclidean_ns / squared_ns, euclidean_ns, squared_ns),
        euclidean_ns <= 1.5 * squared_ns,
    )
    yield BenchmarkResult(
        f"`pairwise`, two threads; {label}",
        "1.7x one thread",
        format_ratio(euclidean_ns / parallel_ns, parallel_ns, euclidean_ns),
        euclidean_ns >= 1.7 * parallel_ns,
    )
    yield BenchmarkResult(
        f"SC-DTW, histograms included; {label}",
        "At most 3x dtaidistance's time",
        format_ratio(sc_dtw_ns / baseline_ns, sc_dtw_ns, baseline_ns),
        sc_dtw_ns <= 3 * baseline_ns,
    )


def _compare_with_fastdtw(label: str, series: list[FloatArray]) -> BenchmarkResult:
    pairs = list(combinations(series, 2))
    calls = [
        lambda: [fastdtw(a, b, radius=1, dist=2) for a, b in pairs],
        lambda: compute_fastdtw_matrix(series, threads=1),
    ]
    baseline_ms, kernel_ms = (
        seconds / len(pairs) * 1e3 for seconds in measure_min_times(calls, REPEAT_COUNT)
    )
    speedup = baseline_ms / kernel_ms
    measured = f"{speedup:.0f}x ({kernel_ms:.3f} vs {baseline_ms:.1f} ms per pair)"
    return BenchmarkResult(f"FastDTW; {label}", "50x the fastdtw package", measured, speedup >= 50)
