"""Step 2: allocate two points to every stroke, and the remainder in proportion to weight."""

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.method.constants import TOLERANCE


def count_spare_points(point_count: int, stroke_count: int) -> int:
    """Return the number of points that remain after each stroke has two."""
    return max(point_count - 2 * stroke_count, 0)


def allocate_points(point_count: int, weights: FloatArray) -> IntArray:
    """Return the number of points for each stroke, given one weight per stroke."""
    spare_count = count_spare_points(point_count, len(weights))
    # Rounding the cumulative sum makes the shares add up to `spare_count`.
    cumulative = np.cumsum(weights)
    edges = np.floor(spare_count * cumulative / cumulative[-1] + 0.5 + TOLERANCE)
    shares: IntArray = np.diff(edges.astype(np.intp), prepend=0)
    return 2 + shares
