import doctest
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import generator
from generator.matching.pairwise import compute_fastdtw_matrix, compute_sc_dtw_matrix, pairwise
from tests.support.random_walks import LENGTHS, generate_random_walks

parametrize_matrix_functions = pytest.mark.parametrize(
    "compute_matrix", [pairwise, compute_fastdtw_matrix, compute_sc_dtw_matrix]
)
VALID_SERIES = np.ones((4, 2))


@pytest.mark.parametrize(("cost", "total"), [("euclidean", 5), ("squared", 25), ("manhattan", 7)])
def test_pairwise_divides_total_cost_by_geometric_mean_length(cost, total):
    a, b = [[0, 0], [10, 10]], [[0, 0], [3, 4], [10, 10]]
    distance = total / np.sqrt(2 * 3)
    assert generator.pairwise([a, b], cost).tolist() == [[0, distance], [distance, 0]]


def test_pairwise_docstring_example_is_correct():
    (example,) = doctest.DocTestFinder().find(pairwise)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted > 0
    assert result.failed == 0


@parametrize_matrix_functions
def test_matrix_is_symmetric_and_zero_only_for_identical_series(compute_matrix):
    series = [1e6 + walk for walk in generate_random_walks(range(5, 50, 4))]
    distances = compute_matrix(series + [walk.copy() for walk in series])
    assert_array_equal(distances == 0, np.tile(np.eye(len(series)), (2, 2)))
    assert_array_equal(distances, distances.T)


@parametrize_matrix_functions
@pytest.mark.parametrize("count", [0, 1])
def test_matrix_is_zero_for_fewer_than_two_series(compute_matrix, count):
    assert_array_equal(
        compute_matrix([VALID_SERIES] * count), np.zeros((count, count)), strict=True
    )


@parametrize_matrix_functions
@pytest.mark.parametrize(
    "convert_array",
    [
        lambda array: array.astype(np.uint8),
        lambda array: array.astype(np.float16),
        lambda array: array.astype(">f8"),
        lambda array: np.repeat(array, 2, axis=0)[::2],
        lambda array: np.broadcast_to(array, array.shape),
        np.asfortranarray,
        np.ndarray.tolist,
        np.ma.masked_invalid,
    ],
    ids=["uint8", "float16", "big-endian", "strided", "read-only", "Fortran", "lists", "unmasked"],
)
def test_matrix_is_independent_of_dtype_and_memory_layout(compute_matrix, convert_array):
    series = [np.abs(20 * walk).round() for walk in generate_random_walks(LENGTHS)]
    assert_array_equal(compute_matrix(map(convert_array, series)), compute_matrix(series))


@parametrize_matrix_functions
def test_progress_increments_sum_to_pair_count(compute_matrix):
    increments = []
    compute_matrix(generate_random_walks([5] * 10), progress=increments.append)
    assert sum(increments) == 45


@parametrize_matrix_functions
@pytest.mark.parametrize(
    ("invalid_series", "cause"),
    [
        (np.empty((0, 2)), r"empty, got shape \(0, 2\)"),
        (np.empty((3, 0)), r"empty, got shape \(3, 0\)"),
        ([[np.nan, 0]], "finite .* got nan"),
        ([[0, 0], [0, -np.inf]], "finite .* got -inf"),
        ([[0, 1e200]], r"at most 1e\+100, got 1e\+200"),
        (np.ones((4, 3)), "must have 2 features .* got 3"),
        ([1, 2], r"shape .* got \(2,\)"),
        ([[1, 2], [3]], "rows of different lengths"),
        ([["1", "2"]], "real numbers"),
        ([[1j, 0]], "real numbers"),
        (None, "real numbers"),
        (np.ma.masked_equal([[0, 1], [9, 9]], 9), "no masked values, got 2"),
        (list(np.ma.masked_equal([[0, 1], [9, 2]], 9)), "no masked values, got 1"),
    ],
)
def test_invalid_series_raises_error_with_index_and_cause(compute_matrix, invalid_series, cause):
    with pytest.raises(generator.InputError, match=rf"^`series\[1\]` .*{cause}"):
        compute_matrix([VALID_SERIES, invalid_series, VALID_SERIES])


def test_pairwise_rejects_non_iterable():
    with pytest.raises(generator.InputError, match=r"`series` must be a list .* got NoneType"):
        pairwise(None)


@pytest.mark.parametrize("compute_matrix", [pairwise, compute_fastdtw_matrix])
@pytest.mark.parametrize("cost", ["cosine", None, 2])
def test_unknown_cost_raises_input_error(compute_matrix, cost):
    with pytest.raises(generator.InputError, match=f"euclidean, squared, manhattan, got {cost!r}"):
        compute_matrix([VALID_SERIES, VALID_SERIES], cost)


@parametrize_matrix_functions
@pytest.mark.parametrize("threads", [0, -1, 1.5, "2", True])
def test_invalid_thread_count_raises_input_error(compute_matrix, threads):
    with pytest.raises(generator.InputError, match=f"`threads` .* got {threads!r}"):
        compute_matrix([VALID_SERIES, VALID_SERIES], threads=threads)


@parametrize_matrix_functions
def test_peak_memory_is_below_size_of_cost_matrix(compute_matrix):
    series = generate_random_walks([4000, 4001], feature_count=2)
    compute_matrix([VALID_SERIES, VALID_SERIES])
    tracemalloc.start()
    compute_matrix(series)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 4000 * 4001 / 4


def test_pairwise_imports_without_numba_and_raises_input_error_when_called():
    script = (
        "import sys; sys.modules['numba'] = None\n"
        "from generator import InputError, pairwise\n"
        "try: pairwise([[[0]], [[1]]])\n"
        "except InputError as error: print(error)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"pip install numba" in result.stdout
