"""Distances between samples: by character if their character counts are equal, else whole."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import comb
from time import perf_counter
from typing import NamedTuple

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.core.progress import ProgressCallback, ProgressFactory
from generator.core.trace import Trace
from generator.matching.matchers import Matcher
from generator.study.pairs import Pairs
from generator.study.schema import Group

_WARM_UP_POINT_COUNT = 8
_MIN_TILE_SIZE = 16


class SegmentedTrace(NamedTuple):
    """A trace and its characters. An unsegmented trace is its own single character."""

    trace: Trace
    characters: Sequence[Trace]


class _Batch(NamedTuple):
    """Samples of a block that are aligned with each other, whole (1) or by character."""

    block_positions: IntArray
    character_count: int


@dataclass
class DistanceCalculator:
    """Applies a matcher to the samples of a corpus, and counts and times its alignments.

    Attributes:
        extract_character_features: Returns one series for each character of one sample. None
            applies the matcher's `extract_features` to each character separately.
    """

    matcher: Matcher
    samples: Sequence[SegmentedTrace]
    threads: int | None
    create_progress: ProgressFactory
    extract_character_features: Callable[[Sequence[Trace]], Sequence[FloatArray]] | None = None
    alignment_count: int = 0
    elapsed_seconds: float = 0

    def __post_init__(self) -> None:
        # The first call compiles or loads the kernels, which `elapsed_seconds` must exclude.
        series = self.matcher.extract_features(self.samples[0].trace)[:_WARM_UP_POINT_COUNT]
        self.matcher.compute_matrix([series, series], threads=self.threads)

    def compute_distances(
        self, pairs: Mapping[Group, Pairs], blocks: Sequence[IntArray], stage: str = ""
    ) -> dict[Group, FloatArray]:
        """Return the distance of each of `pairs`, or NaN if no block contains both its samples.

        Args:
            pairs: The pairs to measure.
            blocks: Ascending arrays of sample indices. Each one's distance matrix is computed.
            stage: What the progress title says after the matcher's title.
        """
        block_batches = [list(self._create_batches(block)) for block in blocks]
        alignment_count = sum(
            comb(len(batch.block_positions), 2) * batch.character_count
            for batches in block_batches
            for batch in batches
        )
        self.alignment_count += alignment_count
        title = f"{self.matcher.title}, {stage}" if stage else self.matcher.title
        advance = self.create_progress(title, alignment_count)
        distances = {group: np.full(len(pairs[group]), np.nan) for group in pairs}
        for block, batches in zip(blocks, block_batches, strict=True):
            matrix = self._compute_block_matrix(block, batches, advance)
            block_positions = np.full(len(self.samples), -1, dtype=np.int32)
            block_positions[block] = np.arange(len(block))
            for group, group_pairs in pairs.items():
                rows = group_pairs.find_block_rows(block)
                i = block_positions[group_pairs.first[rows]]
                j = block_positions[group_pairs.second[rows]]
                np.copyto(distances[group][rows], matrix[i, j], where=(i >= 0) & (j >= 0))
        return distances

    def _compute_block_matrix(
        self, block: IntArray, batches: Sequence[_Batch], advance: ProgressCallback
    ) -> FloatArray:
        matrix = np.zeros((len(block), len(block)))
        for positions, character_count in batches:
            batch_matrix = self._compute_batch_matrix(block[positions], character_count, advance)
            if len(positions) == len(block):
                matrix = batch_matrix
            else:
                matrix[np.ix_(positions, positions)] = batch_matrix
        return matrix

    def _compute_batch_matrix(
        self, indices: IntArray, character_count: int, advance: ProgressCallback
    ) -> FloatArray:
        sample_series = [self._extract_series(self.samples[i], character_count) for i in indices]
        compute_matrix = partial(
            self.matcher.compute_matrix, threads=self.threads, progress=advance
        )
        start_time = perf_counter()
        matrices = map(compute_matrix, zip(*sample_series, strict=True))
        total = next(matrices)
        for matrix in matrices:
            total += matrix
        total /= character_count
        self.elapsed_seconds += perf_counter() - start_time
        return total

    def _extract_series(self, sample: SegmentedTrace, character_count: int) -> Sequence[FloatArray]:
        traces = [sample.trace] if character_count == 1 else sample.characters
        if self.extract_character_features:
            return self.extract_character_features(traces)
        return [self.matcher.extract_features(trace) for trace in traces]

    def _create_batches(self, block: IntArray) -> Iterator[_Batch]:
        character_counts = np.array([len(self.samples[index].characters) for index in block])
        modal_count = np.bincount(character_counts).argmax()
        typical = np.flatnonzero(character_counts == modal_count)
        atypical = np.flatnonzero(character_counts != modal_count)
        if modal_count == 1:
            yield _Batch(np.arange(len(block)), 1)
        elif len(atypical):
            # Typical samples need no whole-trace alignment with each other. Tiles avoid most.
            tile_count = len(typical) // max(2 * len(atypical), _MIN_TILE_SIZE)
            for tile in np.array_split(typical, max(tile_count, 1)):
                yield _Batch(np.union1d(atypical, tile), 1)
        # These batches come later, so they overwrite the whole-trace distances of their samples.
        for character_count in np.unique(character_counts[character_counts > 1]).tolist():
            positions = np.flatnonzero(character_counts == character_count)
            if len(positions) > 1:
                yield _Batch(positions, character_count)
