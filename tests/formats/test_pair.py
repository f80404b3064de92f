import json

import pytest

import generator
from generator.core.warnings import InputWarning
from generator.formats.pair import read_pair
from tests.support.sample_files import TRACE
from tests.support.traces import VECTOR_TRACES, make_trace_file

DOTS = {"strokes": [{"x": [1, 1], "y": [1, 1], "t": [0, 9]}, {"x": [5], "y": [5], "t": [20]}]}


@pytest.fixture
def save_trace_file(tmp_path):
    def save_file(name, *traces, **settings):
        (tmp_path / name).write_text(json.dumps(make_trace_file(*traces, **settings)))
        return tmp_path / name

    return save_file


def test_read_pair_takes_first_two_traces_and_prefers_first_file_settings(save_trace_file):
    first_path = save_trace_file("a.json", TRACE, window=8)
    second_path = save_trace_file("b.json", VECTOR_TRACES["loop"], DOTS, window=1, points=64)
    assert read_pair([first_path, second_path]) == {
        "traces": [TRACE, VECTOR_TRACES["loop"]],
        "settings": {"window": 8, "points": 64},
        "warnings": [InputWarning("extra-traces", {"traces": "1 trace"}, str(second_path))],
    }


def test_read_pair_error_names_file_and_trace(save_trace_file):
    one_path, dots_path = save_trace_file("one.json", TRACE), save_trace_file("dots.json", DOTS)
    for paths, expected_pattern in (
        ([one_path], r"one\.json: The file has one trace"),
        ([one_path, dots_path], r"dots\.json: Trace 1 .*dots"),
        ([save_trace_file("both.json", TRACE, DOTS)], r"both\.json: Trace 2 .*dots"),
        ([one_path] * 3, "one or two files for a pair, got 3"),
    ):
        with pytest.raises(generator.InputError, match=expected_pattern):
            read_pair(paths)


def test_read_pair_never_takes_tracing_repeat_or_attempt_for_a_or_b(save_trace_file):
    a, b, tracing, repeat, attempt = (
        TRACE | {"label": label} for label in ("A", "B", "tracing", "repeat", "attempt")
    )
    pair = read_pair([save_trace_file("all.json", repeat, a, attempt, tracing, b)])
    assert (pair["traces"], pair["tracing"]) == ([a, b], tracing)
    assert [warning.values for warning in pair["warnings"]] == [{"traces": "2 traces"}]
    path = save_trace_file("a.json", a, tracing, repeat)
    assert read_pair([path, save_trace_file("b.json", b)])["traces"] == [a, b]
    with pytest.raises(generator.InputError, match="has one trace to compare"):
        read_pair([path])
    with pytest.raises(generator.InputError, match="has no trace to compare"):
        read_pair([save_trace_file("none.json", repeat, attempt)])
