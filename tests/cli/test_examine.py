import json
import re
from functools import partial

import pytest

import generator
from tests.support.cli_runner import run_cli
from tests.support.examination import GENUINE, KNOWN
from tests.support.study_samples import save_traces


@pytest.fixture
def unrepeatable(tmp_path):
    return partial(run_cli, tmp_path)


@pytest.fixture
def input_paths(tmp_path):
    phone_trace = GENUINE | {"device": "\x1b[2JPhone"}
    return save_traces(tmp_path / "q.json", phone_trace), save_traces(
        tmp_path / "known.json", *KNOWN
    )


def test_examine_gives_same_result_in_json_terminal_and_report(unrepeatable, input_paths, tmp_path):
    details = {"case": "A-17", "examiner": "An Examiner", "notes": "A receipt."}
    arguments = ["examine", *input_paths, *(f"--{name}={value}" for name, value in details.items())]
    summary = json.loads(unrepeatable(*arguments, "--json").stdout)
    assert summary == generator.examine_sample(*input_paths, **details)
    result = unrepeatable(*arguments, "--out", tmp_path / "report.html")
    for text in (result.stdout, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert f"motion score of {summary['score']:.2f} against 5 known samples" in text
        assert all(value in text for value in details.values())
        assert "not a verdict" in text
        assert summary["inputs"][1]["sha256"] in text
    assert r"The devices differ (questioned: \x1b[2JPhone" in result.stdout


def test_examine_overwrites_foreign_file_only_with_force(unrepeatable, input_paths, tmp_path):
    output_path = tmp_path / "notes.html"
    output_path.write_text("user content")
    result = unrepeatable("examine", *input_paths, "--out", output_path)
    assert (result.returncode, "--force" in result.stderr, output_path.read_text()) == (
        2,
        True,
        "user content",
    )
    assert unrepeatable("examine", *input_paths, "--out", output_path, "--force").returncode == 0
    assert unrepeatable("examine", *input_paths, "--out", output_path).returncode == 0


def test_examine_prints_reader_warning_with_option_name(unrepeatable, input_paths, tmp_path):
    table_path = tmp_path / "table.csv"
    table_path.write_text("x,y,t (ms),pressure\n0,0,0,200\n1,1,10,500\n5,2,20,900\n")
    lines = unrepeatable("examine", table_path, input_paths[1], "--trace=1").stdout.splitlines()
    assert any(
        line.startswith(f"Warning: {table_path}: ") and "--pressure-range" in line for line in lines
    )
    assert not any("`" in line for line in lines)


def test_examine_reads_table_with_columns_and_sample_rate(unrepeatable, input_paths, tmp_path):
    (tmp_path / "bare.csv").write_text("0,0\n3,4\n6,9\n")
    options = ("--columns=x,y", "--sample-rate=50", "--y-axis=down", "--json")
    summary = json.loads(unrepeatable("examine", "bare.csv", input_paths[1], *options).stdout)
    assert summary["measurements"]["questioned"]["duration_ms"] == 40


def test_examine_table_prints_file_name_literally(unrepeatable, input_paths):
    name = "[bold]" + "x" * 120 + "[red]:smile:.json"
    questioned_path = input_paths[0].rename(input_paths[0].with_name(name))
    lines = unrepeatable("examine", questioned_path, input_paths[1]).stdout.splitlines()
    assert ["questioned", name] in [line.split()[1:] for line in lines]


def test_examine_rejects_sample_as_output_path(unrepeatable, input_paths):
    before = input_paths[0].read_bytes()
    assert unrepeatable("examine", *input_paths, "--out", input_paths[0]).returncode == 2
    assert input_paths[0].read_bytes() == before


def test_examine_rejects_mirror_image_until_y_axis_is_stated(unrepeatable, input_paths, tmp_path):
    rows = [
        f"{x},{-y},{t},{number}"
        for number, stroke in enumerate(GENUINE["strokes"], 1)
        for x, y, t in zip(stroke["x"], stroke["y"], stroke["t"], strict=True)
    ]
    (tmp_path / "up.csv").write_text("\n".join(["x,y,t (ms),stroke", *rows]))
    result = unrepeatable("examine", "up.csv", input_paths[1])
    assert (result.returncode, "--y-axis up" in result.stderr) == (2, True)
    result = unrepeatable("examine", "up.csv", input_paths[1], "--y-axis=up", "--json")
    expected = generator.examine_sample(GENUINE, KNOWN)["score"]
    assert json.loads(result.stdout)["score"] == pytest.approx(expected)


def test_examine_names_command_line_options_in_terminal_and_report(unrepeatable, tmp_path):
    save_traces(tmp_path / "known.json", *KNOWN)
    (tmp_path / "q.csv").write_text("x,y,t,pressure\n0,0,0,100\n1,2,10,200\n3,1,20,300\n")
    result = unrepeatable("examine", "q.csv", "known.json", "--time-unit=ms", "--out=a.html")
    for text in (result.stdout, (tmp_path / "a.html").read_text(encoding="utf-8")):
        assert "set --pressure-range" in text
        assert "--time-unit ms" in text
        assert not re.search("`|time_unit|pressure_range", text)
