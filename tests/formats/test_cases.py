"""Small synthetic files of each kind that users have. All hold the same three strokes."""

import json
from pathlib import Path

import pytest

import generator
from tests.support.cli_runner import run_cli
from tests.support.sample_files import CASES_DIRECTORY

EXPECTED = json.loads(Path(__file__).with_name("expected_cases.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "expected"), [(name, case) for name, cases in EXPECTED.items() for case in cases]
)
def test_convert_gives_expected_traces_or_error(tmp_path, name, expected):
    options = expected["options"].split()
    result = run_cli(tmp_path, "convert", CASES_DIRECTORY / name, "output.json", *options)
    if "error_mentions" in expected:
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)
        assert expected["error_mentions"] in result.stderr.partition(f"{name}: ")[2]
        return
    assert (result.returncode, result.stderr) == (0, "")
    traces = generator.read(tmp_path / "output.json")
    assert len(traces) == expected["traces"]
    for trace in traces:
        first, *_, last = strokes = trace["strokes"]
        assert [len(stroke["x"]) for stroke in strokes] == expected["stroke_lengths"]
        assert last["t"][-1] - first["t"][0] == pytest.approx(expected["duration_ms"])
        assert (last["y"][-1] > first["y"][0]) == expected["last_y_is_below_first"]
        for key in expected.keys() & {"input", "writer"}:
            assert trace[key] == expected[key]
