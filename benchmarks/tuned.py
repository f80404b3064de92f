"""Select and cross-validate the weights of the `tuned` matcher, and print its error rates."""

import argparse
from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

import generator
from generator.core.arrays import FloatArray, IntArray
from generator.core.trace import Trace
from generator.matching import tuned
from generator.matching.motion import compute_durations, compute_motion_matrix, score_distances
from generator.matching.verification import (
    REFERENCE_COUNT,
    VerificationTrial,
    compute_verification_rates,
)
from generator.method.motion import extract_motion_features

SEED = 0
PRESSURE_WEIGHTS, TILT_WEIGHTS, MOTION_WEIGHTS = (0, 1, 2), (0, 2, 4), (0, 0.5, 1)
#: Each random split of the writers into halves gives two folds.
SPLIT_COUNT = 5
#: The number of random reference sets per writer. One set is too noisy to select weights on.
DRAW_COUNT = 8


class Writer(NamedTuple):
    #: Two sessions of equal size, in chronological order.
    genuine: list[Trace]
    forged: list[Trace]


class Weights(NamedTuple):
    pressure: float
    tilt: float
    motion: float


#: For each candidate, the scores by [reference set][writer]. Set 0 is the fixed protocol. The key
#: None is the `motion` matcher.
ScoreTable = dict[Weights | None, list[list[VerificationTrial]]]

CANDIDATES = [Weights(*row) for row in product(PRESSURE_WEIGHTS, TILT_WEIGHTS, MOTION_WEIGHTS)]
SHIPPED_WEIGHTS = Weights(tuned.PRESSURE_WEIGHT, tuned.TILT_WEIGHT, tuned.MOTION_WEIGHT)


def load_writers(path: str) -> list[Writer]:
    writers: dict[str, Writer] = {}
    for sample in generator.load_corpus(path).samples:
        writer = writers.setdefault(sample.writer, Writer([], []))
        (writer.forged if sample.forged else writer.genuine).append(sample.trace)
    return list(writers.values())


def compute_candidate_matrices(writer: Writer) -> dict[Weights | None, FloatArray]:
    """Return each candidate's distances among the genuine signatures and then the forgeries."""
    traces = [*writer.genuine, *writer.forged]
    motion = compute_motion_matrix([extract_motion_features(trace) for trace in traces])
    unweighted_series = [tuned.extract_tuned_features(trace, 1, 1) for trace in traces]
    has_tilt = unweighted_series[0][:, tuned.TILT_COLUMNS].any()
    matrices: dict[Weights | None, FloatArray] = {None: motion}
    for pressure_weight, tilt_weight in product(PRESSURE_WEIGHTS, TILT_WEIGHTS):
        if has_tilt or tilt_weight == TILT_WEIGHTS[0]:
            weights = np.ones(unweighted_series[0].shape[1])
            weights[tuned.PRESSURE_COLUMNS] = pressure_weight
            weights[tuned.TILT_COLUMNS] = tilt_weight
            pen_down = tuned.compute_pen_down_matrix([row * weights for row in unweighted_series])
        for motion_weight in MOTION_WEIGHTS:
            candidate = Weights(pressure_weight, tilt_weight, motion_weight)
            matrices[candidate] = tuned.combine_distances(motion, pen_down, motion_weight)
    return matrices


def score_corpus(
    writers: Sequence[Writer], fixed_references: range, rng: np.random.Generator
) -> ScoreTable:
    """Score each writer's second session and forgeries against references from the first."""
    table: ScoreTable = {
        candidate: [[] for _ in range(DRAW_COUNT + 1)] for candidate in (None, *CANDIDATES)
    }
    for writer in writers:
        genuine_count = len(writer.genuine)
        session_size = genuine_count // 2
        durations = compute_durations([*writer.genuine, *writer.forged])
        draws = [rng.permutation(session_size)[:REFERENCE_COUNT] for _ in range(DRAW_COUNT)]
        reference_sets: list[Iterable[int]] = [fixed_references, *draws]
        for candidate, matrix in compute_candidate_matrices(writer).items():
            for trials, references in zip(table[candidate], reference_sets, strict=True):
                scores = score_distances(matrix, durations, references)
                trials.append(
                    VerificationTrial(scores[session_size:genuine_count], scores[genuine_count:])
                )
    return table


def compute_mean_rates(
    reference_sets: Sequence[list[VerificationTrial]], writer_indices: IntArray
) -> FloatArray:
    """Return the global and per-writer rates of `writer_indices`, averaged over reference sets."""
    rates = [
        compute_verification_rates([trials[index] for index in writer_indices])
        for trials in reference_sets
    ]
    return np.array([fmean(rate[key] for rate in rates) for key in ("global", "per_writer")])


def select_weights(tables: Sequence[ScoreTable], writer_indices: Sequence[IntArray]) -> Weights:
    """Return the candidate with the lowest sum of both rates on both corpora."""
    return min(
        CANDIDATES,
        key=lambda candidate: sum(
            compute_mean_rates(table[candidate][1:], indices).sum()
            for table, indices in zip(tables, writer_indices, strict=True)
        ),
    )


def evaluate_candidate(
    candidate: Weights | None, tables: Sequence[ScoreTable], writer_indices: Sequence[IntArray]
) -> FloatArray:
    """Return one row of rates per corpus and kind of reference set: fixed, then random."""
    return np.array(
        [
            compute_mean_rates(table[candidate][subset], indices)
            for table, indices in zip(tables, writer_indices, strict=True)
            for subset in (slice(1), slice(1, None))
        ]
    )


def print_row(label: str, rates: FloatArray) -> None:
    print(f"| {label} | {' | '.join(f'{row[0]:.1f} ({row[1]:.1f})' for row in rates)} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tuned", description=__doc__)
    parser.add_argument("svc2004", help="the SVC2004 corpus")
    parser.add_argument("mobisig", help="the MOBISIG corpus")
    arguments = parser.parse_args()
    corpora = load_writers(arguments.svc2004), load_writers(arguments.mobisig)
    rng = np.random.default_rng(SEED)
    tables = [
        score_corpus(corpora[0], range(0, 2 * REFERENCE_COUNT, 2), rng),
        score_corpus(corpora[1], range(REFERENCE_COUNT), rng),
    ]
    motion_rates, tuned_rates = [], []
    for _ in range(SPLIT_COUNT):
        halves = [np.array_split(rng.permutation(len(writers)), 2) for writers in corpora]
        first, second = zip(*halves, strict=True)
        for training, test in ((first, second), (second, first)):
            motion_rates.append(evaluate_candidate(None, tables, test))
            tuned_rates.append(evaluate_candidate(select_weights(tables, training), tables, test))
    all_writers = [np.arange(len(writers)) for writers in corpora]
    print(f"Selected on all writers: {select_weights(tables, all_writers)}\n")
    print("| | SVC2004, fixed | SVC2004, random | MOBISIG, fixed | MOBISIG, random |")
    print("|---" * 5 + "|")
    print_row("`tuned`, cross-validated", np.mean(tuned_rates, axis=0))
    print_row("`motion`, same test folds", np.mean(motion_rates, axis=0))
    print_row("`tuned`, all writers", evaluate_candidate(SHIPPED_WEIGHTS, tables, all_writers))
    print_row("`motion`, all writers", evaluate_candidate(None, tables, all_writers))


if __name__ == "__main__":
    main()
