import tracemalloc

import numpy as np
import pytest
from scipy import stats

from generator.study.analysis.statistics import (
    compute_distance_statistics,
    run_pair_test,
    run_writer_test,
)
from generator.study.pair_distances import PairDistances
from generator.study.pairs import Pairs

RNG = np.random.default_rng(1)
BASELINE, EQUAL_VARIANCE, HIGH_VARIANCE = (
    RNG.normal(2, 0.3, 40),
    RNG.normal(2.1, 0.3, 30),
    RNG.normal(2.5, 1.5, 30),
)


def make_distances(values, first_writers, second_writers):
    """Return distances between samples of which each writer has one."""
    writer_indices = np.arange(second_writers.max() + 1)
    return PairDistances(Pairs(first_writers, second_writers), values, writer_indices)


def compute_statistics(*columns):
    return compute_distance_statistics(make_distances(*columns))


def index_by_writer(values, start=0):
    return dict(enumerate(values, start))


@pytest.mark.parametrize(
    ("second", "name"), [(EQUAL_VARIANCE, "Student’s t"), (HIGH_VARIANCE, "Welch’s t")]
)
def test_unpaired_tests_select_variant_by_levene_and_match_scipy(second, name):
    t_test = stats.ttest_ind(second, BASELINE, equal_var=name.startswith("Student"))
    expected = {
        "levene_p": stats.levene(BASELINE, second).pvalue,
        "t": t_test.statistic,
        "p": t_test.pvalue,
    }
    for actual in (
        run_pair_test(BASELINE, second),
        run_writer_test(index_by_writer(BASELINE), index_by_writer(second, 99)),
    ):
        assert actual["test"] == name
        assert {key: actual[key] for key in expected} == pytest.approx(expected)


def test_run_pair_test_evaluates_welch_statistic_on_normal_distribution():
    z = stats.ttest_ind(HIGH_VARIANCE, BASELINE, equal_var=False).statistic
    actual = run_pair_test(BASELINE, HIGH_VARIANCE)
    assert (actual["z"], actual["z_p"]) == pytest.approx((z, 2 * stats.norm.cdf(-abs(z))))


def test_run_writer_test_is_paired_and_deterministic_for_shared_writers():
    actual = run_writer_test(index_by_writer(BASELINE), index_by_writer(HIGH_VARIANCE))
    assert actual["writers"] == [30, 30]
    assert actual["p"] == pytest.approx(stats.ttest_rel(HIGH_VARIANCE, BASELINE[:30]).pvalue)
    oracle = stats.bootstrap(
        (HIGH_VARIANCE - BASELINE[:30],), np.mean, method="percentile", random_state=0
    )
    assert actual["interval"] == pytest.approx(oracle.confidence_interval, abs=0.05)
    assert actual == run_writer_test(index_by_writer(BASELINE), index_by_writer(HIGH_VARIANCE))


def test_run_writer_test_returns_none_for_one_writer():
    assert run_writer_test({0: 1.0}, {0: 2.0, 1: 3.0, 2: 4.0}) is None


def test_run_pair_test_has_no_p_value_for_constant_distances():
    assert run_pair_test(np.ones(3), np.ones(3))["p"] is None


def test_compute_writer_means_counts_pair_for_both_writers():
    actual = make_distances(np.array([1.0, 3.0, 8.0]), np.array([0, 0, 1]), np.array([1, 2, 2]))
    assert actual.compute_writer_means() == {0: 2, 1: 4.5, 2: 5.5}
    assert actual.compute_writer_means(np.array([3, 1, 1])) == {0: 1.5, 1: 2.75, 2: 5.5}
    assert list(map(sorted, actual.split_by_writer())) == [[1, 3], [1, 8], [3, 8]]


def test_compute_statistics_interval_is_independent_of_pair_count():
    writers = np.arange(len(HIGH_VARIANCE))
    original = compute_statistics(HIGH_VARIANCE, writers, writers)
    replicated = compute_statistics(
        *(np.tile(column, 50) for column in (HIGH_VARIANCE, writers, writers))
    )
    assert replicated["interval"] == pytest.approx(original["interval"])
    assert original["sd"] == pytest.approx(stats.tstd(HIGH_VARIANCE))


def test_compute_statistics_resamples_writers_for_between_writer_pairs():
    a, b = np.triu_indices(len(HIGH_VARIANCE), 1)

    def compute_mean(resample):
        return (HIGH_VARIANCE[resample[a]] + HIGH_VARIANCE[resample[b]])[
            resample[a] != resample[b]
        ].mean()

    oracle = stats.bootstrap(
        (np.arange(len(HIGH_VARIANCE)),),
        compute_mean,
        n_resamples=3000,
        method="percentile",
        random_state=0,
    )
    actual = compute_statistics(HIGH_VARIANCE[a] + HIGH_VARIANCE[b], a, b)
    assert actual["interval"] == pytest.approx(oracle.confidence_interval, abs=0.1)


def test_compute_statistics_needs_no_writers_by_writers_matrix():
    writer_count = 4000
    writers = np.arange(writer_count - 1)
    tracemalloc.start()
    compute_statistics(RNG.random(len(writers)), writers, writers + 1)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 2 * writer_count**2
