"""The motion distance: exact DTW on the mean absolute difference of features."""

from collections.abc import Sequence

import numpy as np

from generator.core.arrays import FloatArray

#: Pairs aligned at once: all those of five references and a questioned trace. Fewer cost more
#: NumPy calls, and more would not fit in the processor's cache.
BATCH_SIZE = 15

FeaturePair = tuple[FloatArray, FloatArray]


def compute_motion_distances(pairs: Sequence[FeaturePair]) -> FloatArray:
    """Return the minimum total cost / sqrt(n m) of each pair of (points, features) arrays.

    This equals `generator.pairwise(pair, "manhattan")` divided by the feature count.
    """
    batches = (pairs[start : start + BATCH_SIZE] for start in range(0, len(pairs), BATCH_SIZE))
    total_costs = np.concatenate([_compute_total_costs(batch) for batch in batches])
    divisors = [a.shape[1] * np.sqrt(len(a) * len(b)) for a, b in pairs]
    distances: FloatArray = total_costs / divisors
    return distances


def _compute_total_costs(pairs: Sequence[FeaturePair]) -> FloatArray:
    """Align all `pairs` together, one anti-diagonal at a time, keeping only the last three.

    Shorter series are padded at the end, which cannot affect the cells before the padding.
    """
    a = _stack_series([pair[0] for pair in pairs])
    reversed_b = _stack_series([pair[1] for pair in pairs])[:, ::-1].copy()
    n, m = a.shape[1], reversed_b.shape[1]
    final_cells: dict[int, list[tuple[int, int]]] = {}
    for pair_index, (first, second) in enumerate(pairs):
        final_cells.setdefault(len(first) + len(second) - 2, []).append((len(first), pair_index))

    # Row i + 1 of a buffer holds cell (i, diagonal - i) of every pair. Row 0 is the boundary.
    current, previous, second_previous = np.full((3, n + 1, len(pairs)), np.inf)
    second_previous[0] = 0
    total_costs = np.empty(len(pairs))
    scratch = np.empty(a.size)
    for diagonal in range(n + m - 1):
        start, end = max(0, diagonal - m + 1), min(n, diagonal + 1)
        offset = m - 1 - diagonal
        rows, columns = a[:, start:end], reversed_b[:, start + offset : end + offset]
        differences = np.subtract(rows, columns, out=scratch[: rows.size].reshape(rows.shape))
        cells = current[start + 1 : end + 1]
        np.minimum(previous[start:end], previous[start + 1 : end + 1], out=cells)
        np.minimum(cells, second_previous[start:end], out=cells)
        cells += np.add.reduce(np.abs(differences, out=differences))
        for row, pair_index in final_cells.get(diagonal, ()):
            total_costs[pair_index] = current[row, pair_index]
        second_previous[0] = np.inf
        current, previous, second_previous = second_previous, current, previous
    return total_costs


def _stack_series(series: Sequence[FloatArray]) -> FloatArray:
    """Return an array of shape (features, points, series), padded with zeros."""
    stacked = np.zeros((series[0].shape[1], max(map(len, series)), len(series)))
    for index, features in enumerate(series):
        stacked[:, : len(features), index] = features.T
    return stacked
