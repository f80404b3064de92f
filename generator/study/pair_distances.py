"""The distances of a set of pairs, and their aggregation by writer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.study.pairs import Indices, Mask, Pairs
from generator.study.schema import Group


@dataclass(frozen=True)
class PairDistances:
    """One of `values` for each of `pairs`. `writer_indices` has one element per corpus sample."""

    pairs: Pairs
    values: FloatArray
    writer_indices: Indices

    def __len__(self) -> int:
        return len(self.values)

    def select_rows(self, rows: Mask | slice) -> "PairDistances":
        """Return the pairs and distances at `rows`. Selecting every row makes no copy."""
        if not isinstance(rows, slice) and rows.all():
            return self
        return PairDistances(self.pairs.select_rows(rows), self.values[rows], self.writer_indices)

    def select_samples(self, is_member: Mask) -> "PairDistances":
        """Return the pairs within a subset, given one `is_member` flag per sample."""
        return self.select_rows(self.pairs.get_subset_mask(is_member))

    def get_values(self, indices_a: IntArray, indices_b: IntArray) -> FloatArray:
        """Return the distances between sample indices, which broadcast. Each pair must exist."""
        keys = self._encode_pairs(
            np.minimum(indices_a, indices_b), np.maximum(indices_a, indices_b)
        )
        return self.values[np.searchsorted(self._pair_keys, keys)]

    @cached_property
    def writer_totals(self) -> tuple[FloatArray, FloatArray]:
        """By writer index, the distance sum and the pair count. A pair counts once per sample."""
        return self._sum_by_writer(self.values), self._sum_by_writer(None)

    def compute_writer_means(self, weights: FloatArray | None = None) -> dict[int, float]:
        """Return, by writer index, the mean distance of the pairs that include the writer."""
        if weights is None:
            sums, counts = self.writer_totals
        else:
            sums, counts = self._sum_by_writer(self.values * weights), self._sum_by_writer(weights)
        return {int(index): float(sums[index] / counts[index]) for index in np.flatnonzero(counts)}

    def split_by_writer(self) -> list[FloatArray]:
        """Return, by writer index, the writer's distances. A pair counts once per sample."""
        sides = []
        for sample_indices in (self.pairs.first, self.pairs.second):
            writers = self.writer_indices[sample_indices]
            ends = np.bincount(writers, minlength=self.writer_indices.max() + 1).cumsum()
            sides.append(np.split(self.values[writers.argsort(kind="stable")], ends[:-1]))
        return [np.concatenate(parts) for parts in zip(*sides, strict=True)]

    @cached_property
    def _pair_keys(self) -> IntArray:
        return self._encode_pairs(self.pairs.first, self.pairs.second)

    def _encode_pairs(self, first: Indices | IntArray, second: Indices | IntArray) -> IntArray:
        return first.astype(np.intp) * len(self.writer_indices) + second

    def _sum_by_writer(self, weights: FloatArray | None) -> FloatArray:
        sample_count = len(self.writer_indices)
        sample_sums = np.bincount(self.pairs.first, weights, sample_count) + np.bincount(
            self.pairs.second, weights, sample_count
        )
        return np.asarray(np.bincount(self.writer_indices, sample_sums), dtype=np.float64)


#: The distances of each group that has a pair.
GroupDistances = Mapping[Group, PairDistances]


def select_group_samples(groups: GroupDistances, is_member: Mask) -> GroupDistances:
    """Return `groups` restricted to a subset of the samples, without the groups left empty."""
    subsets = {group: distances.select_samples(is_member) for group, distances in groups.items()}
    return {group: distances for group, distances in subsets.items() if len(distances)}
