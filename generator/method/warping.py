"""Step 11: the minimum-cost path through a cost matrix (Sakoe and Chiba, 1978)."""

import math

import numpy as np

from generator.core.arrays import FloatArray
from generator.method.constants import TOLERANCE
from generator.method.report import WarpingPath


def compute_accumulated_costs(costs: FloatArray) -> FloatArray:
    """Return the minimum cost of reaching each cell, with a leading row and column of padding."""
    n, m = costs.shape
    # The cells of an anti-diagonal are independent, and are `stride` elements apart in memory.
    # An odd stride avoids cache conflicts: a stride of 1,024 takes three times as long.
    stride = m | 1
    flat = np.full((n + 1) * (stride + 1), np.inf)
    accumulated = flat.reshape(n + 1, stride + 1)[:, : m + 1]
    accumulated[0, 0] = 0
    accumulated[1:, 1:] = costs
    for diagonal in range(2, n + m + 1):
        first = diagonal + max(1, diagonal - m) * stride
        last = diagonal + min(n, diagonal - 1) * stride
        minimum = np.minimum(
            flat[first - 1 : last : stride], flat[first - stride - 1 : last - stride : stride]
        )
        np.minimum(minimum, flat[first - stride - 2 : last - stride - 1 : stride], out=minimum)
        cells = flat[first : last + 1 : stride]
        cells += minimum
    return accumulated


def find_optimal_path(costs: FloatArray) -> tuple[float, WarpingPath] | None:
    """Return the minimum total cost and its path, or None if every path has infinite cost.

    Ties prefer the diagonal step, then the step along the first axis.
    """
    accumulated = compute_accumulated_costs(costs)
    i, j = costs.shape
    total = accumulated.item(i, j)
    if math.isinf(total):
        return None
    tolerance = TOLERANCE * (1 + total)
    path = []
    while i > 0:
        path.append([i - 1, j - 1])
        diagonal = accumulated.item(i - 1, j - 1)
        up, left = accumulated.item(i - 1, j), accumulated.item(i, j - 1)
        threshold = min(diagonal, up, left) + tolerance
        if diagonal <= threshold:
            i, j = i - 1, j - 1
        elif up <= threshold:
            i -= 1
        else:
            j -= 1
    return total, path[::-1]
