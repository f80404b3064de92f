"""Five-reference verification trials: the choice of references and tests, and their scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.corpus.sample import Sample
from generator.matching.verification import (
    REFERENCE_COUNT,
    VerificationTrial,
    compute_reference_scores,
    pool_trials,
    split_references,
)
from generator.study.distances import DistanceCalculator
from generator.study.pair_distances import GroupDistances
from generator.study.pairs import group_sample_indices


class VerificationCase(NamedTuple):
    """Sample indices of one writer and item, in one condition."""

    references: IntArray
    genuine: IntArray
    forged: IntArray


def create_verification_cases(samples: Sequence[Sample]) -> list[VerificationCase]:
    """Return a case for each writer, item and condition with a genuine test and a forgery.

    If there are several sessions and the first has five samples, those are the references and the
    later sessions are the tests. Otherwise `split_references` applies.
    """
    cases = []
    for block in group_sample_indices(samples, lambda s: (s.item, s.writer, s.device, s.tool)):
        forged = [index for index in block if samples[index].forged]
        genuine = [index for index in block if not samples[index].forged]
        sessions = [samples[index].session for index in genuine]
        first_count = next((i for i, name in enumerate(sessions) if name != sessions[0]), 0)
        references, tests = (
            (genuine[:REFERENCE_COUNT], genuine[first_count:])
            if first_count >= REFERENCE_COUNT
            else split_references(genuine)
        )
        if tests and forged:
            cases.append(VerificationCase(np.array(references), np.array(tests), np.array(forged)))
    return cases


def run_verification_trials(
    calculator: DistanceCalculator, cases: Sequence[VerificationCase], groups: GroupDistances
) -> dict[int, VerificationTrial]:
    """Return the scores of `cases` by writer index, given the matcher's distances in `groups`."""
    if not cases:
        return {}
    trials_by_writer: dict[int, list[VerificationTrial]] = {}
    advance = calculator.create_progress(f"{calculator.matcher.title}, five references", len(cases))
    for case in cases:
        scores = _score_case(calculator, case, groups)
        writer_index = int(groups["same_writer"].writer_indices[case.references[0]])
        trial = VerificationTrial(*np.split(scores, [len(case.genuine)]))
        trials_by_writer.setdefault(writer_index, []).append(trial)
        advance(1)
    return {writer: pool_trials(trials) for writer, trials in trials_by_writer.items()}


def _score_case(
    calculator: DistanceCalculator, case: VerificationCase, groups: GroupDistances
) -> FloatArray:
    """Return the scores of the genuine tests, followed by those of the forgeries."""
    references = case.references
    if calculator.matcher.compute_scores:
        traces = [calculator.samples[index].trace for index in np.concatenate(case)]
        count = len(references)
        return calculator.matcher.compute_scores(traces[:count], traces[count:], calculator.threads)
    same_writer = groups["same_writer"]
    i, j = np.triu_indices(len(references), 1)
    reference_distances = np.zeros((len(references), len(references)))
    reference_distances[i, j] = same_writer.get_values(references[i], references[j])
    questioned_distances = [
        same_writer.get_values(case.genuine[:, None], references),
        groups["forged"].get_values(case.forged[:, None], references),
    ]
    return compute_reference_scores(
        reference_distances + reference_distances.T, np.vstack(questioned_distances)
    )
