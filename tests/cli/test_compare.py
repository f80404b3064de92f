import json
import os

import pytest

import generator
from generator.cli.report_table import render_report_table
from generator.cli.report_text import format_finding
from generator.core import messages
from tests.support.cli_runner import run_cli
from tests.support.sample_files import CSV
from tests.support.traces import VECTOR_TRACES, make_trace_file

pytestmark = pytest.mark.slow

LOOPS = VECTOR_TRACES["loop"], VECTOR_TRACES["loop2"]


@pytest.fixture
def run_compare(unrepeatable, tmp_path):
    """Return a function that runs `compare` on a file of traces and returns its piped stdout."""

    def run_on_traces(traces, *arguments, file_settings=None, **environment):
        (tmp_path / "pair.json").write_text(
            json.dumps(make_trace_file(*traces, **file_settings or {}))
        )
        environment = os.environ | {"COLUMNS": "200"} | environment
        process = unrepeatable("compare", tmp_path / "pair.json", *arguments, env=environment)
        assert (process.returncode, process.stderr) == (0, "")
        return process.stdout

    return run_on_traces


def collapse_whitespace(text):
    return " ".join(text.split())


def parse_score_table(output):
    """Return the score table's text by row and column. The row label is under "name"."""
    rows = output.split("\n\n")[1].split("-\n")[1:]
    columns = {"name": slice(0, 20), "b": slice(22, 50), "probe": slice(52, 80)}
    return {
        kind: {
            side: collapse_whitespace(
                " ".join(line[span] for line in row.splitlines() if line.strip("- "))
            )
            for side, span in columns.items()
        }
        for kind, row in zip(("shape", "weighted"), rows, strict=True)
    }


def test_compare_prints_finding_scores_and_ledger(run_compare):
    output, report = run_compare(LOOPS), generator.compare(*LOOPS)
    shape, weighted = report["scores"]["shape"], report["scores"]["weighted"]
    assert collapse_whitespace(output).startswith(format_finding(report))
    assert parse_score_table(output) == {
        "shape": {
            "name": "Shape score direction only",
            "b": f"{shape['b']['score']:.6f}",
            "probe": f"0.000000 ! {messages.CAUTIONS['identical']}",
        },
        "weighted": {
            "name": "Weighted score direction × 1 speed × 1 stroke starts × 4",
            "b": f"{weighted['b']['score']:.6f}",
            "probe": f"{weighted['probe']['score']:.6f}",
        },
    }
    a, b = (len(trace["strokes"][0]["x"]) for trace in LOOPS)
    ledger = f"Samples {a} {b} Strokes 1 1 Points requested 128 128 Points allocated 128 128"
    assert ledger in collapse_whitespace(output)
    assert max(map(len, output.splitlines())) <= 80
    assert "\x1b" not in output


def test_compare_json_equals_library_report_with_set_overriding_file(run_compare):
    traces = [*LOOPS, VECTOR_TRACES["three"]]
    output = run_compare(
        traces, "--json", "--set", "window=4", file_settings={"window": 1, "points": 32}
    )
    assert json.loads(output) == generator.compare(*LOOPS, window=4, points=32)


def test_compare_prints_muting_caution_before_dimmed_score(run_compare):
    pair = VECTOR_TRACES["steady"], VECTOR_TRACES["steady2"]
    report = generator.compare(*pair)
    result = report["scores"]["weighted"]["b"]
    number = f"({result['score']:.6f})"
    caution = messages.CAUTIONS[result["cautions"][0]]
    assert parse_score_table(run_compare(pair))["weighted"]["b"] == f"! {caution} {number}"
    assert f"\x1b[2m{number}" in render_report_table(report, pair, [], 80)


def test_compare_prints_working_remedy_for_time_floor(run_compare):
    pair = VECTOR_TRACES["flick"], VECTOR_TRACES["flick"]
    output = run_compare(pair)
    assert messages.CAUTIONS["time-floor"] in parse_score_table(output)["weighted"]["b"]
    remedy = output.partition("to time, add:")[2].partition("\n\n")[0].split()
    assert (
        messages.CAUTIONS["time-floor"]
        not in parse_score_table(run_compare(pair, *remedy))["weighted"]["b"]
    )


def test_compare_prints_relaxed_score_if_no_path_exists(run_compare):
    pair = VECTOR_TRACES["three"], VECTOR_TRACES["loop"]
    relaxed = generator.compare(*pair, stroke_constraint=False)["scores"]["shape"]["b"]["score"]
    output = run_compare(pair)
    assert parse_score_table(output)["shape"]["b"] == (
        f"3 strokes against 1: no path with the stroke constraint off: {relaxed:.6f}"
    )
    assert "--set stroke_constraint=false" in output


def test_compare_prints_source_difference_and_adjustments(run_compare):
    output = collapse_whitespace(
        run_compare([LOOPS[0], LOOPS[1] | {"input": "mouse"}], "--set", "pressure=1")
    )
    assert messages.SOURCES_DIFFER in output
    assert messages.ADJUSTMENTS["pressure-unsupported"] in output


def test_compare_prints_labels_as_escaped_text(run_compare):
    traces = [LOOPS[0] | {"label": "\x1b[2J[bold]\n\u7b7e"}, LOOPS[1] | {"label": "\ud800"}]
    assert "A: \\x1b[2J[bold]\\n\\u7b7e\nB: \\ud800\n" in run_compare(
        traces, PYTHONIOENCODING="ascii"
    )


def test_compare_passes_options_to_reader(unrepeatable, tmp_path):
    (tmp_path / "a.csv").write_text(CSV.replace("t (ms)", "t"))
    options = "--time-unit s --input touch --y-axis up --pressure-range 2 --json"
    process = unrepeatable("compare", "a.csv", "a.csv", *options.split(), cwd=tmp_path)
    summary = json.loads(process.stdout)["traces"]["a"]
    assert (summary["duration_ms"], summary["input"]) == (1_001_000, "touch")
    assert summary["origin"]["y"] < 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("good.csv bad.csv", 'bad.csv: Line 3: "\\x1b[2J" in column "y" is not a number.'),
        ("good.csv absent.csv", "absent.csv: No such file or directory."),
        ("good.csv good.csv --set points=1", "points"),
        (
            "good.csv good.csv --time-unit hours",
            '--time-unit must be one of s, ms, us, ns; got "hours".',
        ),
        ("good.csv good.csv --pressure-range lots", "--pressure-range"),
    ],
)
def test_compare_exits_2_with_one_line_for_invalid_input(
    unrepeatable, tmp_path, arguments, message
):
    (tmp_path / "good.csv").write_text(CSV)
    (tmp_path / "bad.csv").write_text(CSV.replace("7.25", "\x1b[2J"))
    process = unrepeatable("compare", *arguments.split(), cwd=tmp_path)
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert message in process.stderr


@pytest.mark.parametrize("command", ["compare", "convert"])
def test_help_has_example_and_imports_no_numpy(unrepeatable, command):
    process = unrepeatable(command, "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert f"Example: unrepeatable {command} " in process.stdout
    assert "typer" in process.stderr
    assert "numpy" not in process.stderr


def test_compare_reports_unused_file_first_and_ignores_its_settings(run_compare, tmp_path):
    second = tmp_path / "second.json"
    second.write_text(json.dumps(make_trace_file(*LOOPS, window=1)))
    warning, rest = run_compare(LOOPS, second).split("\n\n", 1)
    assert warning.startswith(f"{second}: Left out 2 traces")
    assert rest == run_compare(LOOPS)


@pytest.mark.parametrize("terminal_width", [60, 80])
def test_render_report_table_never_splits_numbers_or_options(terminal_width):
    pair = VECTOR_TRACES["three"], VECTOR_TRACES["loop"]
    report = generator.compare(*pair)
    report["traces"]["a"]["duration_ms"] = 2e15
    output = render_report_table(report, pair, [], terminal_width)
    assert "2,000,000,000,000,000" in output
    assert "--set stroke_constraint=false" in output


def test_compare_prints_warnings_with_option_names(unrepeatable, tmp_path):
    (tmp_path / "a.csv").write_text("x,y,t_ms,force\n0,0,0,100\n5,5,10,200")
    assert "set --pressure-range." in collapse_whitespace(
        unrepeatable("compare", "a.csv", "a.csv", cwd=tmp_path).stdout
    )


def test_compare_scores_a_tracing_as_the_third_trace(tmp_path):
    a, b, tracing = (VECTOR_TRACES[name] for name in ("loop", "loop2", "loop"))
    traces = a, b, b | {"label": "repeat"}, tracing | {"label": "tracing"}
    (tmp_path / "a.json").write_text(json.dumps(make_trace_file(*traces, window=8)))
    report = json.loads(run_cli(tmp_path, "compare", "a.json", "--json").stdout)
    assert report == generator.compare(a, b, tracing, window=8)
    assert "tracing" in run_cli(tmp_path, "compare", "a.json").stdout
