import numpy as np
import pytest

from generator.matching.verification import (
    VerificationTrial,
    compute_reference_scores,
    compute_verification_rates,
    split_references,
)


def test_split_references_takes_odd_samples_of_first_of_two_sessions():
    assert split_references(list(range(1, 21))) == ([1, 3, 5, 7, 9], list(range(11, 21)))


def test_split_references_takes_first_five_without_two_full_sessions():
    assert split_references(list(range(1, 8))) == ([1, 2, 3, 4, 5], [6, 7])


def test_compute_reference_scores_matches_known_value():
    reference_distances = np.array([[0, 3, 4], [3, 0, 5], [4, 5, 0]])
    scores = compute_reference_scores(reference_distances, np.array([[1, 2, 6]]))
    assert scores == pytest.approx([(1 + 3) / 2])


def test_compute_verification_rates_uses_global_and_per_writer_thresholds():
    trials = [
        VerificationTrial(np.array([1.0]), np.array([2.0])),
        VerificationTrial(np.array([3.0]), np.array([4.0])),
    ]
    assert compute_verification_rates(trials) == {"global": 50, "per_writer": 0}
