from functools import partial

import numpy as np
import pytest

from generator.core.errors import InputError
from generator.matching.matchers import create_matcher, get_matchers
from tests.support.study_samples import make_trace


def test_get_matchers_keeps_order_and_removes_duplicates():
    matchers = get_matchers(["tuned", "dtw", "tuned"])
    assert [matcher.name for matcher in matchers] == ["tuned", "dtw"]


def test_get_matchers_rejects_unknown_name():
    with pytest.raises(InputError, match=r"`matcher` .* sc-dtw, motion, tuned, got 'hmm'"):
        get_matchers(["dtw", "hmm"])


def test_get_matchers_rejects_unsupported_cost():
    with pytest.raises(InputError, match=r"`cost` .* euclidean, squared, got 'manhattan'"):
        get_matchers(["dtw"], "manhattan")


def extract_positions(trace, scale=1):
    (stroke,) = trace["strokes"]
    return scale * np.column_stack((stroke["x"], stroke["y"]))


@pytest.mark.parametrize(("cost", "expected"), [("euclidean", 5), ("squared", 25)])
def test_create_matcher_aligns_unstandardised_features(cost, expected):
    matcher = create_matcher(extract_positions, cost)
    series = [matcher.extract_features(make_trace([point])) for point in [(0, 0), (3, 4)]]
    assert matcher.compute_matrix(series)[0, 1] == expected


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (extract_positions, "extract_positions"),
        (partial(extract_positions, scale=2), "extract_positions"),
        (lambda trace: [[0]], "lambda"),
    ],
)
def test_create_matcher_is_named_after_function(function, expected):
    assert create_matcher(function).name == expected


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (None, "real numbers"),
        ([1, 2], "shape"),
        ([[np.nan, 0]], "finite"),
        (np.ma.masked_all((1, 2)), "masked"),
        ([[1, 2, 3]], "2 features like its first result"),
    ],
)
def test_create_matcher_names_function_and_trace_for_invalid_result(result, cause):
    matcher = create_matcher(lambda trace: result if "writer" in trace else [[0, 0]])
    matcher.extract_features(make_trace([(0, 0)]))
    with pytest.raises(InputError, match=rf"lambda\(\) for writer 'Ada' .*{cause}"):
        matcher.extract_features(make_trace([(0, 0)], writer="Ada"))


def test_create_matcher_rejects_non_callable():
    with pytest.raises(InputError, match="a name or a feature function, got 3"):
        create_matcher(3)
