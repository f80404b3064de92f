"""Kernels for exact DTW and FastDTW, and the local costs that both inline."""

import math

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray, IntArray
from generator.matching.kernels.compilation import compile_inline, compile_kernel
from generator.matching.kernels.simd import (
    HAS_AVX512,
    Vector,
    allocate_aligned_zeros,
    allocate_vectors,
    broadcast_scalar,
    get_lane_count,
    load_vector,
    store_vector,
)

#: The number of DTW rows that share each vector load. Their accumulators must fit in registers:
#: spilling them is up to 4 times slower, depending on the stack address.
_BLOCK_ROW_COUNT = 8 if HAS_AVX512 else 3
#: Cost codes, in the order of `pairwise.COSTS`.
EUCLIDEAN, SQUARED, MANHATTAN = range(3)
_STEP_UP, _STEP_LEFT, _STEP_DIAGONAL = range(3)


@compile_inline
def _compute_cost_term(difference: Vector, cost_code: int) -> Vector:
    """Return one feature's term of the local cost. `difference` is a scalar or a vector."""
    return abs(difference) if cost_code == MANHATTAN else difference * difference


@compile_inline
def _compute_local_cost(term_sum: Vector, cost_code: int) -> Vector:
    """Return the local cost from the sum of its terms. `term_sum` is a scalar or a vector."""
    return math.sqrt(term_sum) if cost_code == EUCLIDEAN else term_sum


@compile_kernel
def compute_dtw_totals(
    points: FloatArray,
    spans: IntArray,
    column_indices: IntArray,
    row_indices: IntArray,
    stop_flag: NDArray[np.bool_],
    cost_code: int,
) -> FloatArray:
    """Compute exact DTW totals, with one series of `column_indices` per SIMD lane.

    The recurrence of one pair is sequential, but different pairs are independent. `spans` must be
    sorted by length: the last lane sets the buffer size, and similar lengths minimise padding.
    The arithmetic has the precision of `points`, so float32 doubles the number of lanes.
    """
    feature_count, lane_count = points.shape[1], get_lane_count(points)
    lengths = np.empty(len(column_indices), np.intp)
    for lane, column_index in enumerate(column_indices):
        lengths[lane] = spans[column_index, 1] - spans[column_index, 0]
    # The layout is (point, feature, lane).
    interleaved = allocate_aligned_zeros(lengths[-1] * feature_count * lane_count, points.dtype)
    for lane, column_index in enumerate(column_indices):
        for k, value in enumerate(points[spans[column_index, 0] : spans[column_index, 1]].flat):
            interleaved[k * lane_count + lane] = value

    totals = np.zeros((len(row_indices), len(column_indices)))
    previous_row = allocate_aligned_zeros(lengths[-1] * lane_count, points.dtype)
    for batch_row, row_index in enumerate(row_indices):
        active_lane_count = min(len(column_indices), row_index - column_indices[0])
        start, end = spans[row_index, 0], spans[row_index, 1]
        previous_row[:] = np.inf
        for i in range(start, end, _BLOCK_ROW_COUNT):
            if stop_flag[0]:
                return totals
            corner = 0.0 if i == start else np.inf
            width = lengths[active_lane_count - 1]
            # Inlining twice removes the test for MANHATTAN from the innermost loop.
            if cost_code == MANHATTAN:
                _accumulate_block(
                    points[i:end], interleaved, previous_row, width, corner, MANHATTAN
                )
            else:
                _accumulate_block(
                    points[i:end], interleaved, previous_row, width, corner, cost_code
                )
        for lane in range(active_lane_count):
            totals[batch_row, lane] = previous_row[(lengths[lane] - 1) * lane_count + lane]
    return totals


@compile_inline
def _accumulate_block(
    points: FloatArray,
    interleaved: FloatArray,
    previous_row: FloatArray,
    width: int,
    corner: float,
    cost_code: int,
) -> None:
    """Advance `width` columns of `previous_row` by the first `_BLOCK_ROW_COUNT` of `points`.

    `corner` is the accumulated cost diagonally before the block's first cell. If there are fewer
    points, the surplus rows repeat the last point and are discarded.
    """
    last_row, feature_count = min(_BLOCK_ROW_COUNT, len(points)) - 1, points.shape[1]
    lane_count, to_element = get_lane_count(points), points.dtype.type
    term_sums = allocate_vectors(_BLOCK_ROW_COUNT, points.dtype)
    left = allocate_vectors(_BLOCK_ROW_COUNT, points.dtype)
    for i in range(_BLOCK_ROW_COUNT):
        left[i] = broadcast_scalar(to_element(np.inf))
    next_diagonal = broadcast_scalar(to_element(corner))
    for j in range(width):
        for i in range(_BLOCK_ROW_COUNT):
            term_sums[i] = broadcast_scalar(to_element(0))
        for k in range(feature_count):
            b = load_vector(interleaved, (j * feature_count + k) * lane_count)
            for i in range(_BLOCK_ROW_COUNT):
                a = broadcast_scalar(points[min(i, last_row), k])
                term_sums[i] = term_sums[i] + _compute_cost_term(b - a, cost_code)
        diagonal, up = next_diagonal, load_vector(previous_row, j * lane_count)
        next_diagonal = up
        for i in range(_BLOCK_ROW_COUNT):
            total = _compute_local_cost(term_sums[i], cost_code) + min(min(diagonal, left[i]), up)
            diagonal, left[i] = left[i], total
            if i <= last_row:
                up = total
        store_vector(previous_row, j * lane_count, up)


@compile_kernel
def compute_fastdtw_totals(
    points: FloatArray,
    spans: IntArray,
    column_indices: IntArray,
    row_indices: IntArray,
    stop_flag: NDArray[np.bool_],
    cost_code: int,
    radius: int,
) -> FloatArray:
    """Compute FastDTW totals (Salvador and Chan, 2007), as pure-Python `fastdtw` does."""
    totals = np.zeros((len(row_indices), len(column_indices)))
    pyramids = [_build_pyramid(points[spans[k, 0] : spans[k, 1]], radius) for k in column_indices]
    for batch_row, row_index in enumerate(row_indices):
        b = _build_pyramid(points[spans[row_index, 0] : spans[row_index, 1]], radius)
        for batch_column in range(min(len(column_indices), row_index - column_indices[0])):
            if stop_flag[0]:
                return totals
            a = pyramids[batch_column]
            # Identical series keep a total of 0: ties could move their path off the diagonal.
            if not np.array_equal(a[0], b[0]):
                totals[batch_row, batch_column] = _align_pyramids(a, b, cost_code, radius)
    return totals


@compile_inline
def _build_pyramid(series: FloatArray, radius: int) -> list[FloatArray]:
    """Return `series` and its successive 2:1 mean reductions. An unpaired last point is dropped."""
    levels = [series]
    while len(levels[-1]) >= radius + 2:
        fine = levels[-1]
        coarse = np.empty((len(fine) // 2, fine.shape[1]))
        for i, k in np.ndindex(coarse.shape):
            coarse[i, k] = (fine[2 * i, k] + fine[2 * i + 1, k]) / 2
        levels.append(coarse)
    return levels


@compile_inline
def _align_pyramids(a: list[FloatArray], b: list[FloatArray], cost_code: int, radius: int) -> float:
    """Align coarse to fine, each level in a window around the previous path. Return the total."""
    coarsest_level = min(len(a), len(b)) - 1
    # Row i of the window covers the columns [window[i, 0], window[i, 1]).
    window = np.zeros((len(a[coarsest_level]), 2), np.intp)
    window[:, 1] = len(b[coarsest_level])
    total = 0.0
    for level in range(coarsest_level, -1, -1):
        total, steps = _align_in_window(a[level], b[level], window, cost_code)
        if level > 0:
            window = _expand_window(steps, window, len(a[level - 1]), len(b[level - 1]), radius)
    return total


@compile_inline
def _align_in_window(
    a: FloatArray, b: FloatArray, window: IntArray, cost_code: int
) -> tuple[float, NDArray[np.int8]]:
    """Return the total cost, and the backtracking step of each `window` cell in row-major order."""
    cell_count = 0
    for i in range(len(a)):
        cell_count += window[i, 1] - window[i, 0]
    steps = np.empty(cell_count, np.int8)
    previous_row = np.full(len(b), np.inf)
    cell_index = previous_start = 0
    for i in range(len(a)):
        start = window[i, 0]
        if start > previous_start:
            diagonal = previous_row[start - 1]
        elif i == 0:
            diagonal = 0.0
        else:
            diagonal = np.inf
        left = np.inf
        for j in range(start, window[i, 1]):
            term_sum = 0.0
            for k in range(a.shape[1]):
                term_sum += _compute_cost_term(a[i, k] - b[j, k], cost_code)
            local_cost = _compute_local_cost(term_sum, cost_code)
            total, step = previous_row[j] + local_cost, _STEP_UP
            if left + local_cost < total:
                total, step = left + local_cost, _STEP_LEFT
            if diagonal + local_cost < total:
                total, step = diagonal + local_cost, _STEP_DIAGONAL
            diagonal, left = previous_row[j], total
            previous_row[j], steps[cell_index] = total, step
            cell_index += 1
        previous_start = start
    return previous_row[-1], steps


@compile_inline
def _expand_window(
    steps: NDArray[np.int8], window: IntArray, row_count: int, column_count: int, radius: int
) -> IntArray:
    """Return the next finer level's window: the path in `steps`, dilated by `radius`, upsampled."""
    fine_window = np.zeros((row_count, 2), np.intp)
    i, j = len(window) - 1, window[-1, 1] - 1
    row_end = len(steps)
    while i >= 0:
        for row in range(max(0, 2 * (i - radius)), min(row_count, 2 * (i + radius + 1))):
            fine_window[row, 0] = max(0, 2 * (j - radius))
            fine_window[row, 1] = max(fine_window[row, 1], min(column_count, 2 * (j + radius + 1)))
        step = steps[row_end - window[i, 1] + j]
        if step != _STEP_LEFT:
            row_end -= window[i, 1] - window[i, 0]
            i -= 1
        if step != _STEP_UP:
            j -= 1
    return fine_window
