"""SC-DTW: DTW with a chi-squared cost between per-feature radial histograms (shape contexts)."""

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray, IntArray
from generator.matching.kernels.compilation import compile_inline, compile_kernel
from generator.matching.kernels.simd import (
    VECTOR_BYTES,
    allocate_aligned_zeros,
    broadcast_scalar,
    load_vector,
    sum_lanes,
)

Float32Array = NDArray[np.float32]

_LANE_COUNT = VECTOR_BYTES // np.dtype(np.float32).itemsize
#: Replaces 0 in empty bins, which avoids 0/0 without a branch. Its square does not underflow.
_EMPTY_BIN_VALUE = 1e-12


def compute_shape_contexts(
    points: FloatArray, spans: IntArray, bin_edges: FloatArray
) -> Float32Array:
    """Return one row per point: its concatenated histograms, padded to a multiple of 2 vectors."""
    total_bin_count = points.shape[1] * (len(bin_edges) + 1)
    padding = -total_bin_count % (2 * _LANE_COUNT)
    width = total_bin_count + padding
    contexts = allocate_aligned_zeros(len(points) * width, np.float32).reshape(-1, width)
    contexts[:, total_bin_count:] = _EMPTY_BIN_VALUE
    for start, end in spans.tolist():
        features = points[start:end].T.copy()
        _fill_histograms(features, features.argsort(), bin_edges, contexts[start:end])
    return contexts


@compile_kernel
def _fill_histograms(
    features: FloatArray, sort_orders: IntArray, bin_edges: FloatArray, contexts: Float32Array
) -> None:
    """Write the histograms of one series, given as (features, points), to `contexts`.

    In sorted order, the values within a bin edge of a point form a contiguous range whose bounds
    never decrease, so a two-pointer scan finds all ranges in linear time.
    """
    point_count, bin_count = features.shape[1], len(bin_edges) + 1
    point_weight = 1 / max(1, point_count - 1)
    sorted_values = np.full(point_count + 1, np.inf)
    # For bin edge k, the range of sorted point i is [range_starts[i, k], range_ends[i, k]).
    range_starts = np.zeros((point_count + 1, bin_count), np.intp)
    range_ends = np.full((point_count, bin_count), point_count)
    for feature_index, order in enumerate(sort_orders):
        for i in range(point_count):
            sorted_values[i] = features[feature_index, order[i]]
        # Each step advances `low` or `high` without a branch. The scans of the bin edges are
        # independent, and are interleaved for instruction-level parallelism.
        low_indices = np.zeros(len(bin_edges), np.uintp)
        for step in range(np.uintp(2 * point_count)):
            for k, bin_edge in enumerate(bin_edges):
                low, high = low_indices[k], step - low_indices[k]
                range_starts[high, k], range_ends[low, k] = low, high
                low_indices[k] += np.uintp(sorted_values[high] - sorted_values[low] >= bin_edge)
        for i in range(point_count):
            histogram = contexts[order[i], feature_index * bin_count :]
            # Starting from 1 excludes the point itself.
            previous_count = 1
            for k in range(bin_count):
                count = range_ends[i, k] - range_starts[i, k]
                histogram[k] = max((count - previous_count) * point_weight, _EMPTY_BIN_VALUE)
                previous_count = count


@compile_kernel
def compute_sc_dtw_totals(
    contexts: Float32Array,
    spans: IntArray,
    column_indices: IntArray,
    row_indices: IntArray,
    stop_flag: NDArray[np.bool_],
) -> FloatArray:
    """Compute SC-DTW totals one pair at a time; the SIMD lanes hold the bins of one cell."""
    totals = np.zeros((len(row_indices), len(column_indices)))
    for batch_row, row_index in enumerate(row_indices):
        a_start, a_end = spans[row_index, 0], spans[row_index, 1]
        for batch_column in range(min(len(column_indices), row_index - column_indices[0])):
            column_index = column_indices[batch_column]
            b_start, b_end = spans[column_index, 0], spans[column_index, 1]
            previous_row = np.full(b_end - b_start, np.inf)
            for i in range(a_start, a_end):
                if stop_flag[0]:
                    return totals
                diagonal = 0.0 if i == a_start else np.inf
                left = np.inf
                for j in range(len(previous_row)):
                    local_cost = _compute_chi_squared(contexts, i, b_start + j)
                    left = local_cost + min(diagonal, previous_row[j], left)
                    diagonal, previous_row[j] = previous_row[j], left
            totals[batch_row, batch_column] = previous_row[-1]
    return totals


@compile_inline
def _compute_chi_squared(contexts: Float32Array, i: int, j: int) -> float:
    """Return sum((a - b)^2 / (a + b)) / 2 for rows `i` and `j` of `contexts`."""
    width = contexts.shape[1]
    terms = broadcast_scalar(np.float32(0))
    for block in range(width // (2 * _LANE_COUNT)):
        offset = block * 2 * _LANE_COUNT
        a_index, b_index = i * width + offset, j * width + offset
        a0, a1 = load_vector(contexts, a_index), load_vector(contexts, a_index + _LANE_COUNT)
        b0, b1 = load_vector(contexts, b_index), load_vector(contexts, b_index + _LANE_COUNT)
        diff0, diff1, sum0, sum1 = a0 - b0, a1 - b1, a0 + b0, a1 + b1
        # Division is the bottleneck, so two terms share a common denominator.
        terms = terms + (diff0 * diff0 * sum1 + diff1 * diff1 * sum0) / (sum0 * sum1)
    return float(sum_lanes(terms)) / 2
