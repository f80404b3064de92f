import signal
import threading
import time

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from generator.matching.kernels import scheduling
from generator.matching.kernels.shape_context import compute_sc_dtw_totals
from generator.matching.kernels.warping import EUCLIDEAN, compute_dtw_totals, compute_fastdtw_totals
from generator.matching.pairwise import compute_fastdtw_matrix, compute_sc_dtw_matrix, pairwise
from tests.support.random_walks import LENGTHS, generate_random_walks

SPANS = np.array([[0, 2], [2, 4]])


@pytest.fixture
def small_batches(monkeypatch):
    """Lower the thresholds so that small inputs use the thread pool and many batches."""
    monkeypatch.setattr(scheduling, "_MIN_PARALLEL_OPERATIONS", 0)
    monkeypatch.setattr(scheduling, "_MAX_BATCH_OPERATIONS", 2000)
    monkeypatch.setattr(scheduling, "_PROGRESS_INTERVAL_SECONDS", 0.001)


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize(
    "compute_matrix", [pairwise, compute_fastdtw_matrix, compute_sc_dtw_matrix]
)
def test_batching_gives_identical_matrix_and_reports_each_pair_once(
    compute_matrix, threads, request
):
    series, increments = generate_random_walks(LENGTHS), []
    expected = compute_matrix(series, threads=1)
    request.getfixturevalue("small_batches")
    assert_array_equal(
        compute_matrix(series, threads=threads, progress=increments.append), expected
    )
    assert sum(increments) == len(series) * (len(series) - 1) / 2


@pytest.mark.usefixtures("small_batches")
def test_compute_distance_matrix_uses_one_worker_and_reports_on_calling_thread():
    worker_thread_ids, callback_thread_ids = set(), set()

    def run_fake_kernel(points, spans, column_indices, row_indices, stop_flag):
        if len(row_indices):
            worker_thread_ids.add(threading.get_ident())
        return np.zeros((len(row_indices), len(column_indices)))

    def record_progress(pair_count):
        callback_thread_ids.add(threading.get_ident())

    spans = np.arange(0, 400, 10)[:, None] + [0, 10]
    scheduling.compute_distance_matrix(
        run_fake_kernel,
        np.zeros((400, 1)),
        spans,
        sort_by_length=True,
        thread_count=1,
        progress=record_progress,
    )
    assert len(worker_thread_ids) == 1
    assert callback_thread_ids == {threading.get_ident()}


@pytest.mark.usefixtures("small_batches")
def test_compute_distance_matrix_sets_stop_flag_on_keyboard_interrupt():
    observed_flags = []

    def run_fake_kernel(points, spans, column_indices, row_indices, stop_flag):
        if len(row_indices):
            time.sleep(0.05)
            signal.raise_signal(signal.SIGINT)
            for _ in range(3000):
                if stop_flag[0]:
                    break
                time.sleep(0.01)
            observed_flags.append(bool(stop_flag[0]))
        return np.zeros((len(row_indices), len(column_indices)))

    # A background process inherits SIG_IGN for SIGINT.
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            scheduling.compute_distance_matrix(
                run_fake_kernel,
                np.zeros((4, 1)),
                SPANS,
                sort_by_length=True,
                thread_count=2,
                progress=None,
            )
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    assert observed_flags == [True]


@pytest.mark.parametrize(
    ("kernel", "dtype", "kernel_arguments"),
    [
        (compute_dtw_totals, np.float64, [EUCLIDEAN]),
        (compute_fastdtw_totals, np.float64, [EUCLIDEAN, 1]),
        (compute_sc_dtw_totals, np.float32, []),
    ],
)
def test_kernel_returns_early_when_stop_flag_is_set(kernel, dtype, kernel_arguments):
    points = np.arange(1, 129, dtype=dtype).reshape(4, 32)
    total, stopped_total = (
        kernel(
            points, SPANS, np.array([0]), np.array([1]), np.array([should_stop]), *kernel_arguments
        ).item()
        for should_stop in (False, True)
    )
    assert total > 0
    assert stopped_total == 0
