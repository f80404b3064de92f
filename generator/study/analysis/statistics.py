"""Means, confidence intervals and significance tests.

Each sample occurs in many pairs, so pairs are not independent and the sampling unit is the writer.
"""

import warnings
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from generator.core.arrays import FloatArray, IntArray
from generator.study.pair_distances import PairDistances
from generator.study.schema import (
    Contrast,
    DistanceStatistics,
    Interval,
    PairTest,
    TTest,
    WriterTest,
)

SIGNIFICANCE_LEVEL = 0.05
BOOTSTRAP_RESAMPLES = 2000
BOOTSTRAP_SEED = 0
_RESAMPLES_PER_BATCH = 250


class _Moments(NamedTuple):
    """In the order of the arguments of `stats.ttest_ind_from_stats`."""

    mean: float
    sd: float
    size: int


def compute_distance_statistics(distances: PairDistances) -> DistanceStatistics:
    """Return the mean and standard deviation over pairs, and an interval over writers."""
    values, pairs = distances.values, distances.pairs
    sums, counts = (totals[distances.writer_totals[1] > 0] for totals in distances.writer_totals)
    writers_per_pair = len(set(distances.writer_indices[[pairs.first[0], pairs.second[0]]]))
    mean = float(values.mean())

    def compute_resampled_means(resamples: IntArray) -> FloatArray:
        # Resampling pairs of two writers exactly would need a writers-by-writers matrix. This
        # resamples the writers' jackknife pseudo-values, which is equal to first order.
        means: FloatArray = sums[resamples].sum(axis=1) / counts[resamples].sum(axis=1)
        influence = writers_per_pair * (len(sums) - 1) / (len(sums) - writers_per_pair)
        return np.maximum(mean + influence * (means - mean), 0)

    interval = None
    if len(sums) > writers_per_pair:
        interval = compute_bootstrap_interval(compute_resampled_means, len(sums))
    return {
        "pairs": len(values),
        "writers": len(sums),
        "mean": mean,
        "sd": float(values.std(ddof=1)) if len(values) > 1 else None,
        "interval": interval,
    }


def compute_bootstrap_interval(statistic: Callable[..., ArrayLike], *sample_sizes: int) -> Interval:
    """Return the seeded percentile bootstrap interval of a statistic.

    Args:
        statistic: Takes an index matrix per sample, with one resample per row. Returns one value
            per row.
        sample_sizes: The size of each independently resampled sample.
    """
    rng = np.random.default_rng(BOOTSTRAP_SEED)
    values = [
        statistic(*(rng.integers(size, size=(_RESAMPLES_PER_BATCH, size)) for size in sample_sizes))
        for _ in range(BOOTSTRAP_RESAMPLES // _RESAMPLES_PER_BATCH)
    ]
    quantiles = [SIGNIFICANCE_LEVEL / 2, 1 - SIGNIFICANCE_LEVEL / 2]
    return [float(bound) for bound in np.quantile(np.array(values), quantiles)]


def compute_contrast(first: PairDistances, second: PairDistances) -> Contrast:
    """Test `second` minus `first`, both over writers and over pairs."""
    return {
        "writers": run_writer_test(first.compute_writer_means(), second.compute_writer_means()),
        "pairs": run_pair_test(first.values, second.values),
    }


def run_writer_test(first: Mapping[int, float], second: Mapping[int, float]) -> WriterTest | None:
    """Test `second` minus `first`, where each maps a writer index to one value.

    If two or more writers occur in both, the test is paired and uses only those. Otherwise it is
    unpaired and uses only the writers that occur in one.

    Returns:
        The test, or None if either side has fewer than two usable writers.
    """
    shared_writers = sorted(first.keys() & second.keys())
    is_paired = len(shared_writers) > 1

    def select_values(values: Mapping[int, float]) -> FloatArray:
        writers = shared_writers if is_paired else sorted(values.keys() - shared_writers)
        return np.array([values[writer] for writer in writers])

    a, b = select_values(first), select_values(second)
    if min(len(a), len(b)) < 2:
        return None
    if is_paired:
        t_test = _run_paired_t_test(a, b)
        interval = compute_bootstrap_interval(
            lambda resample: (b - a)[resample].mean(axis=1), len(a)
        )
    else:
        t_test = _run_unpaired_t_test(a, b)
        interval = compute_bootstrap_interval(
            lambda indices_a, indices_b: b[indices_b].mean(axis=1) - a[indices_a].mean(axis=1),
            len(a),
            len(b),
        )
    return {
        "paired": is_paired,
        "writers": [len(a), len(b)],
        "means": [float(a.mean()), float(b.mean())],
        "difference": float(b.mean() - a.mean()),
        **t_test,
        "interval": interval,
    }


def run_pair_test(first: FloatArray, second: FloatArray) -> PairTest | None:
    """Test `second` minus `first` as the paper does, treating the distances as independent.

    That assumption overstates significance.

    Returns:
        The t-test and the Z-test, or None if either array has fewer than two distances.
    """
    if min(len(first), len(second)) < 2:
        return None
    with _suppress_zero_variance_warnings():
        # The Z statistic equals Welch's; only its distribution differs.
        z = _run_t_test(_compute_moments(first), _compute_moments(second), False).statistic
    return {
        **_run_unpaired_t_test(first, second),
        "z": _to_finite_float(z),
        "z_p": _to_finite_float(2 * stats.norm.sf(abs(z))),
    }


def _run_paired_t_test(a: FloatArray, b: FloatArray) -> TTest:
    with _suppress_zero_variance_warnings():
        result = stats.ttest_rel(b, a)
    return {
        "test": "paired t",
        "t": _to_finite_float(result.statistic),
        "p": _to_finite_float(result.pvalue),
    }


def _run_unpaired_t_test(a: FloatArray, b: FloatArray) -> TTest:
    """Run Welch's test if Levene's test rejects equal variances, and Student's otherwise."""
    with _suppress_zero_variance_warnings():
        # For two groups, Levene's test is Student's on the absolute deviations. `stats.levene`
        # and `stats.ttest_ind` make several copies of arrays that can have 100 MB.
        levene_p = _run_t_test(
            _compute_deviation_moments(a), _compute_deviation_moments(b), True
        ).pvalue
        has_unequal_variances = bool(levene_p < SIGNIFICANCE_LEVEL)
        result = _run_t_test(_compute_moments(a), _compute_moments(b), not has_unequal_variances)
    return {
        "levene_p": _to_finite_float(levene_p),
        "test": "Welch’s t" if has_unequal_variances else "Student’s t",
        "t": _to_finite_float(result.statistic),
        "p": _to_finite_float(result.pvalue),
    }


def _run_t_test(a: _Moments, b: _Moments, has_equal_variances: bool) -> Any:
    return stats.ttest_ind_from_stats(*b, *a, equal_var=has_equal_variances)


def _compute_moments(values: FloatArray) -> _Moments:
    return _Moments(values.mean(), values.std(ddof=1), len(values))


def _compute_deviation_moments(values: FloatArray) -> _Moments:
    """Return the moments of the absolute deviations of `values` from their median."""
    deviations = values - np.median(values)
    return _compute_moments(np.abs(deviations, out=deviations))


def _suppress_zero_variance_warnings() -> AbstractContextManager[None]:
    """Constant values give NaN or infinity, which `_to_finite_float` reports as None."""
    return warnings.catch_warnings(action="ignore", category=RuntimeWarning)


def _to_finite_float(value: Any) -> float | None:
    return float(value) if np.isfinite(value) else None
