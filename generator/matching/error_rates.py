"""False rejection and false acceptance rates (FRR and FAR), in percent.

`genuine` and `impostor` are distances. A distance at or below the threshold is accepted.
"""

from bisect import bisect_left

import numpy as np
from numpy.typing import ArrayLike

from generator.core.arrays import FloatArray


def compute_error_rates(
    genuine: ArrayLike, impostor: ArrayLike, thresholds: ArrayLike
) -> tuple[FloatArray, FloatArray]:
    """Return the FRR and the FAR at each of `thresholds`."""
    return _compute_rates_from_sorted(np.sort(genuine), np.sort(impostor), thresholds)


def compute_equal_error_rate(genuine: ArrayLike, impostor: ArrayLike) -> float:
    """Return the mean of FRR and FAR at the lowest threshold that minimises |FRR - FAR|."""
    sorted_distances = np.sort(genuine), np.sort(impostor)

    def has_crossed(threshold: float) -> bool:
        frr, far = _compute_rates_from_sorted(*sorted_distances, threshold)
        return bool(frr <= far)

    # FRR is non-increasing and FAR non-decreasing, so the minimum is adjacent to their crossing.
    candidates = [-np.inf]
    for distances in sorted_distances:
        crossing_index = bisect_left(distances, True, key=has_crossed)
        candidates.extend(distances[max(crossing_index - 1, 0) : crossing_index + 1])
    frr, far = _compute_rates_from_sorted(*sorted_distances, sorted(candidates))
    best_index = np.argmin(np.abs(frr - far).round(9))
    return float(frr[best_index] + far[best_index]) / 2


def compute_overlap(genuine: FloatArray, impostor: FloatArray) -> float:
    """Return the minimum of FRR + FAR: the overlap of two densities that cross once."""
    # Sorted thresholds make the binary searches cache-friendly.
    frr, far = compute_error_rates(genuine, impostor, thresholds=np.sort(genuine))
    return float((frr + far).min())


def _compute_rates_from_sorted(
    genuine: FloatArray, impostor: FloatArray, thresholds: ArrayLike
) -> tuple[FloatArray, FloatArray]:
    threshold_array = np.asarray(thresholds, dtype=np.float64)
    rejected_counts = len(genuine) - np.searchsorted(genuine, threshold_array, side="right")
    accepted_counts = np.searchsorted(impostor, threshold_array, side="right")
    return 100 * rejected_counts / len(genuine), 100 * accepted_counts / len(impostor)
