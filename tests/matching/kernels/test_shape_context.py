import numpy as np
import pytest
from numpy.testing import assert_allclose

from generator.matching.pairwise import SC_DTW_BIN_EDGES, compute_sc_dtw_matrix
from generator.method.warping import compute_accumulated_costs
from tests.support.random_walks import LENGTHS, compute_expected_matrix, generate_random_walks


def compute_reference_contexts(series):
    """Return, per point and feature, the histogram of absolute differences to the other points."""
    bins = [0, *SC_DTW_BIN_EDGES, np.inf]
    counts = [
        [
            np.histogram(differences, bins)[0]
            for differences in np.abs(np.delete(series, i, axis=0) - point).T
        ]
        for i, point in enumerate(series)
    ]
    return np.reshape(counts, (len(series), -1)) / max(1, len(series) - 1)


def compute_reference_total(a, b):
    differences, sums = a[:, None] - b, a[:, None] + b
    costs = (differences**2 / np.where(sums > 0, sums, 1)).sum(axis=2) / 2
    return compute_accumulated_costs(costs)[-1, -1]


@pytest.mark.parametrize(
    "series",
    [
        generate_random_walks(LENGTHS, feature_count=1),
        generate_random_walks(LENGTHS, feature_count=16),
        generate_random_walks(LENGTHS, feature_count=20),
        [np.round(8 * walk) / 8 for walk in generate_random_walks(LENGTHS)],
        [1e6 * walk for walk in generate_random_walks(LENGTHS)],
    ],
    ids=["one feature", "no padding", "twenty features", "ties and bin edges", "large differences"],
)
def test_compute_sc_dtw_matrix_matches_reference_implementation(series):
    expected = compute_expected_matrix(
        compute_reference_total, [compute_reference_contexts(points) for points in series]
    )
    assert_allclose(compute_sc_dtw_matrix(series), expected, rtol=1e-5, atol=1e-9)


def test_compute_sc_dtw_matrix_costs_one_per_feature_for_disjoint_histograms():
    constant, varying = np.zeros((2, 3)), np.array([[0, 0, 0], [1, 2, 9]])
    assert compute_sc_dtw_matrix([constant, varying])[0, 1] == pytest.approx(3)
