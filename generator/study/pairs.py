"""The pairs of samples to compare, by group."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import IntArray
from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.corpus.sample import Sample
from generator.study.schema import Group

GROUP_TITLES: dict[Group, str] = {
    "same_writer": "Same writer",
    "across_devices": "Same writer, across devices",
    "across_tools": "Same writer, across tools",
    "across_devices_and_tools": "Same writer, across devices and tools",
    "forged": "Forger",
    "other_writer": "Different writers",
}
#: The limit on pairs of samples of one item, summed over items: 10,000 samples of a single item.
MAX_PAIRS = 50_000_000

Mask = NDArray[np.bool_]
#: 32 bits, because a corpus can have tens of millions of pairs.
Indices = NDArray[np.int32]


@dataclass(frozen=True)
class Pairs:
    """The lower and the higher sample index of each pair, sorted by `first` and then `second`."""

    first: Indices
    second: Indices

    def __len__(self) -> int:
        return len(self.first)

    def select_rows(self, rows: Mask | slice) -> "Pairs":
        """Return the pairs at `rows`."""
        return Pairs(self.first[rows], self.second[rows])

    def find_block_rows(self, block: IntArray) -> slice:
        """Return the rows whose `first` lies in the range of `block`, an ascending index array."""
        # With another dtype, `searchsorted` would copy `first`.
        bounds = np.array([block[0], block[-1] + 1], dtype=self.first.dtype)
        return slice(*np.searchsorted(self.first, bounds))

    def get_subset_mask(self, is_member: Mask) -> Mask:
        """Return the mask of the pairs within a subset, given one `is_member` flag per sample."""
        return is_member[self.first] & is_member[self.second]

    def get_same_label_mask(self, codes: Indices) -> Mask:
        """Return the mask of the pairs with equal labels, given one of `codes` per sample."""
        mask: Mask = codes[self.first] == codes[self.second]
        return mask


def encode_labels(labels: Iterable[Hashable]) -> Indices:
    """Return an integer code for each of `labels`, from 0 in order of first appearance."""
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(label, len(codes)) for label in labels], dtype=np.int32)


def group_sample_indices(
    samples: Sequence[Sample], get_key: Callable[[Sample], Hashable]
) -> list[IntArray]:
    """Return the indices of `samples` for each distinct key. Samples keyed None are omitted."""
    indices_by_key: dict[Hashable, list[int]] = {}
    for index, sample in enumerate(samples):
        indices_by_key.setdefault(get_key(sample), []).append(index)
    return [np.array(indices) for key, indices in indices_by_key.items() if key is not None]


def create_pairs(samples: Sequence[Sample]) -> dict[Group, Pairs]:
    """Return the same-item pairs of each group that has any, in the order of `GROUP_TITLES`.

    The samples of each item must be adjacent in `samples`.

    Raises:
        InputError: `samples` exceed `MAX_PAIRS`.
    """
    _validate_pair_count(samples)
    parts: defaultdict[Group, list[Pairs]] = defaultdict(list)
    for block in group_sample_indices(samples, lambda sample: sample.item):
        indices = block.astype(np.int32)
        for group, mask in _generate_group_masks([samples[index] for index in block]):
            rows, columns = np.nonzero(np.triu(mask, 1))
            if len(rows):
                parts[group].append(Pairs(indices[rows], indices[columns]))
    return {
        group: Pairs(
            np.concatenate([part.first for part in parts[group]]),
            np.concatenate([part.second for part in parts[group]]),
        )
        for group in GROUP_TITLES
        if group in parts
    }


def _validate_pair_count(samples: Sequence[Sample]) -> None:
    sample_counts = Counter(sample.item for sample in samples)
    pair_count = sum(comb(count, 2) for count in sample_counts.values())
    if pair_count > MAX_PAIRS:
        item, sample_count = sample_counts.most_common(1)[0]
        raise InputError(
            f"The corpus has {pair_count:,} pairs of samples of one item; the limit is "
            f"{MAX_PAIRS:,} (10,000 samples of a single item). Item {quote_text(item)} has "
            f"{sample_count:,} samples. Study fewer writers or items at a time."
        )


def _generate_group_masks(samples: Sequence[Sample]) -> Iterator[tuple[Group, Mask]]:
    """Yield each group with a square matrix that marks its pairs among `samples` of one item."""
    same_writer = _compute_equality_matrix(sample.writer for sample in samples)
    same_device = _compute_equality_matrix(sample.device for sample in samples)
    same_tool = _compute_equality_matrix(sample.tool for sample in samples)
    is_forged = np.array([sample.forged for sample in samples])
    both_genuine = ~is_forged[:, None] & ~is_forged
    # A device or tool that only one sample names is neither known to be equal nor to differ.
    is_repetition = (both_genuine & same_writer) & _compute_equality_matrix(
        (bool(sample.device), bool(sample.tool)) for sample in samples
    )
    yield "same_writer", is_repetition & same_device & same_tool
    yield "across_devices", is_repetition & ~same_device & same_tool
    yield "across_tools", is_repetition & same_device & ~same_tool
    yield "across_devices_and_tools", is_repetition & ~same_device & ~same_tool
    yield "forged", same_writer & (is_forged[:, None] != is_forged)
    yield "other_writer", both_genuine & ~same_writer


def _compute_equality_matrix(labels: Iterable[Hashable]) -> Mask:
    codes = encode_labels(labels)
    matrix: Mask = codes[:, None] == codes
    return matrix
