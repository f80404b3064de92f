import json

import pytest

from generator.core.messages import ERROR_MESSAGES
from tests.support.sample_files import (
    TRACE,
    get_read_error,
    read_traces,
)
from tests.support.traces import make_trace_file

POINTS = [{"x": 1, "y": 2, "time": 100}, {"x": "3.5", "y": 4, "time": 116}]
PRESSURE_GROUPS = [{"points": [POINTS[0] | {"pressure": pressure} for pressure in (0.1, 0.2, 0.3)]}]


@pytest.mark.parametrize("name", ["a.json", "a.csv", "a.txt", "a"])
def test_parse_file_detects_json_by_content(name):
    assert read_traces(name, "\ufeff\r\n " + json.dumps(make_trace_file(TRACE))) == [TRACE]


@pytest.mark.parametrize(
    "groups",
    [[POINTS], [{"color": "red", "points": POINTS}], [{"points": []}, {"points": POINTS}]],
)
def test_read_signature_pad_accepts_each_group_layout(groups):
    assert read_traces("a.json", json.dumps(groups)) == [
        {"input": "unknown", "strokes": [{"x": [1, 3.5], "y": [2, 4], "t": [100, 116]}]}
    ]


@pytest.mark.parametrize(
    ("content", "expected_default", "expected_with_option"),
    [
        (PRESSURE_GROUPS, "pen", "touch"),
        (make_trace_file(TRACE), "pen", "pen"),
        (make_trace_file(TRACE | {"input": "unknown"}), "unknown", "touch"),
    ],
)
def test_input_option_applies_only_if_file_states_no_input(
    content, expected_default, expected_with_option
):
    assert read_traces("a.json", json.dumps(content))[0]["input"] == expected_default
    assert (
        read_traces("a.json", json.dumps(content), input="touch")[0]["input"]
        == expected_with_option
    )


@pytest.mark.parametrize(
    ("text", "error_code"),
    [("x,y,t_ms\n1,1,1", "not-json"), ("[NaN]", "not-json"), ("{}", "not-traces"),
     (b'["\xff"]', "not-utf8"), ("", "empty-file")],
)  # fmt: skip
def test_read_json_uses_shared_error_messages(text, error_code):
    assert get_read_error("a.JSON", text) == ERROR_MESSAGES[error_code]


def test_read_json_rejects_deep_nesting():
    assert "32 levels" in get_read_error("a.json", "[" * 100_000)
