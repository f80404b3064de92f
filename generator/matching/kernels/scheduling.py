"""Splits a distance matrix into batches and computes them on a thread pool."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray, IntArray
from generator.core.progress import ProgressCallback
from generator.matching.kernels.compilation import compile_kernel
from generator.matching.kernels.simd import VECTOR_BYTES

#: An operation is one feature of one DTW cell. A core performs about 1e10 per second.
_MIN_PARALLEL_OPERATIONS = 1e8
_MIN_BATCH_OPERATIONS, _MAX_BATCH_OPERATIONS = 1.5e7, 2e9
#: Many batches per thread balance the load.
_BATCHES_PER_THREAD = 32
_PROGRESS_INTERVAL_SECONDS = 0.1


def compute_distance_matrix(
    kernel: Callable[..., FloatArray],
    points: NDArray[Any],
    spans: IntArray,
    *kernel_arguments: int,
    sort_by_length: bool,
    thread_count: int,
    progress: ProgressCallback | None,
) -> FloatArray:
    """Run `kernel` on every pair of series.

    Args:
        kernel: A `compute_*_totals` function; see the package docstring.
        points: All series, concatenated.
        spans: The [start, end) of each series in `points`.
        *kernel_arguments: Passed to `kernel` after its stop flag.
        sort_by_length: Whether `kernel` receives `spans` in ascending order of length.
        thread_count: The maximum number of worker threads.
        progress: Called on the calling thread with the number of newly completed pairs.

    Returns:
        The symmetric matrix of total cost / sqrt(n * m), in the order of `spans`.
    """
    lengths = spans[:, 1] - spans[:, 0]
    order = lengths.argsort(kind="stable") if sort_by_length else np.arange(len(spans))
    spans = spans[order]
    distances = np.zeros((len(spans), len(spans)))
    stop_flag = np.zeros(1, np.bool_)

    def run_batch(column_indices: IntArray, row_indices: IntArray) -> int:
        totals = kernel(points, spans, column_indices, row_indices, stop_flag, *kernel_arguments)
        return _store_distances(totals, column_indices, row_indices, order, lengths, distances)

    def report_progress(pair_count: int) -> None:
        if progress and pair_count:
            progress(pair_count)

    feature_count, lane_count = points.shape[1], VECTOR_BYTES // points.itemsize
    operation_count = len(points) ** 2 / 2 * feature_count
    if operation_count < (_MIN_PARALLEL_OPERATIONS if thread_count > 1 else _MAX_BATCH_OPERATIONS):
        batches = _generate_batches(spans, lane_count, math.inf)
        report_progress(sum(run_batch(*batch) for batch in batches))
        return distances

    # A running kernel delays KeyboardInterrupt, so the pool is used even if `thread_count` is 1.
    # Compilation ignores `stop_flag`, so an empty batch triggers it on the calling thread.
    run_batch(np.arange(1), np.arange(0))
    batch_operations = operation_count / thread_count / _BATCHES_PER_THREAD
    batch_operations = min(max(batch_operations, _MIN_BATCH_OPERATIONS), _MAX_BATCH_OPERATIONS)
    batches = _generate_batches(spans, lane_count, batch_operations / feature_count)
    pool = ThreadPoolExecutor(thread_count)
    try:
        pending = {pool.submit(run_batch, *batch) for batch in batches}
        while pending:
            completed, pending = wait(pending, _PROGRESS_INTERVAL_SECONDS)
            report_progress(sum(future.result() for future in completed))
    finally:
        stop_flag[0] = True
        pool.shutdown(cancel_futures=True)
    return distances


def _generate_batches(
    spans: IntArray, lane_count: int, cells_per_batch: float
) -> Iterator[tuple[IntArray, IntArray]]:
    """Yield (column_indices, row_indices) that cover each pair once, in batches of similar size."""
    lengths = (spans[:, 1] - spans[:, 0]).tolist()
    series_count = len(lengths)
    for start in range(0, series_count - 1, lane_count):
        column_indices = np.arange(start, min(start + lane_count, series_count - 1))
        cell_count = sum(lengths[start : start + lane_count]) * sum(lengths[start + 1 :])
        batch_count = min(int(cell_count / cells_per_batch) + 1, series_count - start - 1)
        for offset in range(batch_count):
            yield column_indices, np.arange(start + 1 + offset, series_count, batch_count)


@compile_kernel
def _store_distances(
    totals: FloatArray,
    column_indices: IntArray,
    row_indices: IntArray,
    order: IntArray,
    lengths: IntArray,
    distances: FloatArray,
) -> int:
    """Normalise the `totals` of a batch, write them to `distances`, and return the pair count."""
    pair_count = 0
    for batch_row, row_index in enumerate(row_indices):
        for batch_column, column_index in enumerate(column_indices):
            if column_index < row_index:
                a, b = order[row_index], order[column_index]
                distance = totals[batch_row, batch_column] / math.sqrt(lengths[a] * lengths[b])
                distances[a, b] = distances[b, a] = distance
                pair_count += 1
    return pair_count
