"""Seeded random series, and a reference all-pairs loop, for the tests of the kernels."""

from itertools import combinations

import numpy as np

#: Unsorted, with duplicates, and on both sides of multiples of the lane count and block size.
LENGTHS = [17, 1, 8, 33, 2, 9, 3, 16, 7, 40, 4, 15, 1, 5, 24, 6, 25, 9, 12]


def generate_random_walks(lengths, feature_count=5, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(length, feature_count)).cumsum(axis=0) / 3 for length in lengths]


def compute_expected_matrix(compute_total, series):
    """Return the matrix of `compute_total(a, b) / sqrt(len(a) * len(b))` over all pairs."""
    distances = np.zeros((len(series), len(series)))
    for (i, a), (j, b) in combinations(enumerate(series), 2):
        distances[i, j] = distances[j, i] = compute_total(a, b) / np.sqrt(len(a) * len(b))
    return distances
