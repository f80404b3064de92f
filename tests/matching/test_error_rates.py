import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from generator.matching.error_rates import (
    compute_equal_error_rate,
    compute_error_rates,
    compute_overlap,
)

SCORES = st.lists(st.integers(0, 8), min_size=1, max_size=12)


def test_compute_error_rates_accepts_distance_equal_to_threshold():
    frr, far = compute_error_rates([1, 2, 3, 4], [2, 9], [2])
    assert (frr[0], far[0]) == (50, 50)


@pytest.mark.parametrize(
    ("genuine", "impostor", "expected"),
    [([1, 2], [3, 4], 0), ([3, 4], [1, 2], 100), ([5], [5], 50), ([1, 2, 3, 6], [4, 7, 8, 9], 25)],
)
def test_compute_equal_error_rate_matches_known_values(genuine, impostor, expected):
    assert compute_equal_error_rate(genuine, impostor) == expected


@given(SCORES, SCORES)
def test_compute_equal_error_rate_matches_exhaustive_search(genuine, impostor):
    rates = [
        (
            100 * np.mean(np.array(genuine) > threshold),
            100 * np.mean(np.array(impostor) <= threshold),
        )
        for threshold in range(-1, 9)
    ]
    closest_rates = min(rates, key=lambda pair: round(abs(pair[0] - pair[1]), 9))
    assert compute_equal_error_rate(genuine, impostor) == pytest.approx(np.mean(closest_rates))


def test_compute_overlap_is_complement_of_kolmogorov_smirnov_statistic():
    genuine, impostor = np.random.default_rng(0).normal([[0], [1]], 1, (2, 300))
    expected = 100 * (1 - stats.ks_2samp(genuine, impostor, alternative="greater").statistic)
    assert compute_overlap(genuine, impostor) == pytest.approx(expected)
