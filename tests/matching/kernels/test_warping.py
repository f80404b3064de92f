import numpy as np
import pytest
from dtaidistance import dtw_ndim
from fastdtw.fastdtw import fastdtw
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from generator.matching.pairwise import (
    COSTS,
    MIN_FLOAT32_POINTS,
    compute_dtw_matrix,
    compute_fastdtw_matrix,
    pairwise,
)
from generator.method.warping import compute_accumulated_costs
from tests.support.random_walks import LENGTHS, compute_expected_matrix, generate_random_walks

SCIPY_METRICS = {"euclidean": "euclidean", "squared": "sqeuclidean", "manhattan": "cityblock"}
FASTDTW_METRICS = {"euclidean": 2, "squared": lambda a, b: np.sum((a - b) ** 2), "manhattan": 1}


@pytest.mark.parametrize("feature_count", [1, 3, 20])
@pytest.mark.parametrize("cost", COSTS)
def test_pairwise_matches_reference_recurrence(cost, feature_count):
    series = generate_random_walks(LENGTHS, feature_count)
    expected = compute_expected_matrix(
        lambda a, b: compute_accumulated_costs(cdist(a, b, SCIPY_METRICS[cost]))[-1, -1], series
    )
    assert_allclose(pairwise(series, cost), expected, rtol=1e-12)


@pytest.mark.parametrize(
    "series",
    [
        generate_random_walks(range(30, 70, 3), 20),
        [1e9 + walk for walk in generate_random_walks(range(30, 70, 3), 20)],
        [
            generate_random_walks([50], 20)[0] + 1e-10 * noise
            for noise in generate_random_walks([50] * 10, 20, seed=1)
        ],
    ],
    ids=["random generate_random_walks", "large offset", "near-duplicates"],
)
def test_pairwise_matches_dtaidistance(series):
    expected = compute_expected_matrix(lambda a, b: dtw_ndim.distance_fast(a, b) ** 2, series)
    assert_allclose(pairwise(series, "squared"), expected, rtol=1e-12)


def test_pairwise_is_independent_of_lane_and_series_order():
    series = generate_random_walks(LENGTHS)
    expected = [[pairwise([a, b])[0, 1] for b in series] for a in series]
    assert_array_equal(pairwise(series), expected)


@pytest.mark.parametrize("cost", COSTS)
def test_compute_fastdtw_matrix_matches_fastdtw_package(cost):
    series = generate_random_walks([*LENGTHS, 101, 128], feature_count=2)
    expected = compute_expected_matrix(
        lambda a, b: fastdtw(a, b, dist=FASTDTW_METRICS[cost])[0], series
    )
    assert_allclose(compute_fastdtw_matrix(series, cost), expected, rtol=1e-12)


def test_compute_fastdtw_matrix_breaks_ties_like_fastdtw_package():
    rng = np.random.default_rng(2)
    series = [rng.integers(0, 3, size=(length, 1)) for length in range(40, 10, -2)]
    assert_array_equal(
        compute_fastdtw_matrix(series),
        compute_expected_matrix(lambda a, b: fastdtw(a, b)[0], series),
    )


def test_compute_fastdtw_matrix_is_upper_bound_on_exact_dtw():
    series = generate_random_walks(range(3, 200, 5), feature_count=2)
    excess = compute_fastdtw_matrix(series) - pairwise(series)
    assert excess.min() > -1e-12
    assert excess.max() > 0.01


def test_compute_fastdtw_matrix_is_zero_for_identical_series_despite_ties():
    zigzag = np.array([[step * sign] for step in range(16) for sign in (1, -1)])
    assert fastdtw(zigzag, zigzag)[0] > 0
    assert compute_fastdtw_matrix([zigzag, zigzag.copy()])[0, 1] == 0


@pytest.mark.parametrize("cost", COSTS)
def test_float32_matrix_is_close_to_float64_matrix(cost, monkeypatch):
    series = generate_random_walks([*range(1, 40), 300])
    expected = pairwise(series, cost)
    assert sum(map(len, series)) < MIN_FLOAT32_POINTS
    assert np.array_equal(compute_dtw_matrix(series, cost, allow_float32=True), expected)

    monkeypatch.setattr("generator.matching.pairwise.MIN_FLOAT32_POINTS", 0)
    actual = compute_dtw_matrix(series, cost, allow_float32=True)
    assert actual == pytest.approx(expected, rel=1e-5)
    assert not np.array_equal(actual, expected)
    assert np.array_equal(pairwise(series, cost), expected)
