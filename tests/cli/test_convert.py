import json

import pytest

import generator
from generator.formats.reading import read_file
from tests.support.sample_files import SVC, TRACE, XML
from tests.support.traces import VECTOR_TRACES, make_trace_file

pytestmark = pytest.mark.slow


@pytest.fixture
def run_convert(unrepeatable, tmp_path):
    pair = make_trace_file(TRACE | {"label": "A", "writer": "Ann"}, VECTOR_TRACES["loop"], window=8)
    (tmp_path / "pair.json").write_text(json.dumps(pair))
    (tmp_path / "U1S1.TXT").write_text(SVC)
    (tmp_path / "log.xml").write_text(XML)
    return lambda arguments: unrepeatable("convert", *arguments.split(), cwd=tmp_path)


@pytest.mark.parametrize(
    ("output_name", "expected_warnings"),
    [("all.json", []), ("all.CSV", ["Dropped settings: window."]),
     ("new/all.tsv", ["Dropped settings: window."])],
)  # fmt: skip
def test_convert_merges_formats_and_output_reads_back(
    run_convert, tmp_path, output_name, expected_warnings
):
    inputs = ["U1S1.TXT", "pair.json", "log.xml"]
    process = run_convert(" ".join([*inputs, output_name]))
    assert process.stdout.splitlines() == [f"Wrote 4 traces to {output_name}.", *expected_warnings]
    assert read_file(tmp_path / output_name) == {
        "traces": [trace for name in inputs for trace in generator.read(tmp_path / name)],
        "settings": {} if expected_warnings else {"window": 8},
        "warnings": [],
    }


def test_convert_lists_data_dropped_from_svg(run_convert, tmp_path):
    assert run_convert("pair.json pair.svg").stdout.splitlines()[1:] == [
        "Dropped channels: time, pressure.",
        "Dropped metadata: input, writer.",
        "Dropped settings: window.",
    ]
    assert (tmp_path / "pair.svg").read_text().count("<path") == 2


def test_convert_prints_reader_warnings_and_overridden_settings(run_convert, tmp_path):
    (tmp_path / "tilt.csv").write_text("x,y,t_ms,tiltX\n1,1,1,1")
    (tmp_path / "other.json").write_text(json.dumps(make_trace_file(TRACE, window=1)))
    assert run_convert("tilt.csv pair.json other.json out.json").stdout.splitlines()[1:] == [
        'tilt.csv: Dropped unrecognised columns: "tiltX".',
        "other.json: Dropped settings that an earlier file gives: window.",
    ]


def test_convert_requires_force_to_overwrite(run_convert, tmp_path):
    original_content = (tmp_path / "pair.json").read_text()
    process = run_convert("U1S1.TXT pair.json")
    assert process.returncode == 2
    assert process.stderr.startswith("pair.json: ")
    assert "--force" in process.stderr
    assert (tmp_path / "pair.json").read_text() == original_content
    assert run_convert("U1S1.TXT pair.json --force").returncode == 0
    assert generator.read(tmp_path / "pair.json") == generator.read(tmp_path / "U1S1.TXT")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pair.json out.png", "out.png: The output's extension must be one of .json, .csv, .tsv"),
        ("log.xml absent.csv pair.json --force", "absent.csv: No such file"),
        ("long.json long.json pair.json --force", "pair.json: Not written, since it could not be"),
        ("pair.json log.xml/out.csv", "log.xml/out.csv: "),
    ],
)
def test_convert_error_leaves_all_files_unchanged(run_convert, tmp_path, arguments, message):
    (tmp_path / "long.json").write_text(
        json.dumps(make_trace_file(TRACE | {"credit": "c" * 1_100_000}))
    )
    original_content = {path: path.read_bytes() for path in tmp_path.iterdir()}
    process = run_convert(arguments)
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert process.stderr.startswith(message)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == original_content
