"""The five-reference protocol for verifying questioned samples against skilled forgeries."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from generator.core.arrays import FloatArray
from generator.matching.error_rates import compute_equal_error_rate
from generator.method.constants import EPSILON

REFERENCE_COUNT = 5
#: SVC2004 has two sessions of ten genuine signatures per writer.
SESSION_SIZE = 10

T = TypeVar("T")


class VerificationTrial(NamedTuple):
    """The scores of one writer's genuine test samples and of the forgeries of that writer."""

    genuine: FloatArray
    forged: FloatArray


def split_references(genuine: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    """Split a writer's `genuine` samples, in chronological order, into (references, tests).

    With two full sessions, the references are samples 1, 3, 5, 7 and 9, and the tests start at
    sample 11. Otherwise the references are the first five samples, and the tests are the rest.
    """
    if len(genuine) >= 2 * SESSION_SIZE:
        return genuine[:SESSION_SIZE:2], genuine[SESSION_SIZE:]
    return genuine[:REFERENCE_COUNT], genuine[REFERENCE_COUNT:]


def compute_reference_scores(
    reference_distances: FloatArray, questioned_distances: FloatArray
) -> FloatArray:
    """Score questioned samples by their distances to a writer's references.

    Args:
        reference_distances: The square distance matrix of the references.
        questioned_distances: A matrix of shape (questioned samples, references).

    Returns:
        For each questioned sample, (minimum + mean distance to the references) / sqrt(mean
        distance among the references). Lower is more similar.
    """
    pair_distances = reference_distances[np.triu_indices(len(reference_distances), 1)]
    normaliser = np.sqrt(max(pair_distances.mean(), EPSILON))
    raw_scores = questioned_distances.min(axis=1) + questioned_distances.mean(axis=1)
    scores: FloatArray = raw_scores / normaliser
    return scores


def pool_trials(trials: Sequence[VerificationTrial]) -> VerificationTrial:
    """Concatenate the genuine scores and the forgery scores of all `trials`."""
    return VerificationTrial(*(np.concatenate(scores) for scores in zip(*trials, strict=True)))


def compute_verification_rates(trials: Sequence[VerificationTrial]) -> dict[str, float]:
    """Return equal error rates in percent, for a "global" and a "per_writer" threshold."""
    return {
        "global": compute_equal_error_rate(*pool_trials(trials)),
        "per_writer": float(np.mean([compute_equal_error_rate(*trial) for trial in trials])),
    }
