import json
import os
import re
import sys

import pytest

from generator.core.errors import InputError
from generator.core.extras import require_extra
from tests.support.cli_runner import run_cli
from tests.support.study_samples import make_single_condition_traces, save_traces


@pytest.mark.slow
def test_study_defaults_to_synthetic_corpus_and_prints_its_statistics(unrepeatable, tmp_path):
    result = unrepeatable("study", "--out", tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Synthetic" in result.stdout
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["synthetic"]
    dtw_summary = summary["matchers"]["dtw"]
    statistics = dtw_summary["other_writer"]
    expected_row = (
        f"Different writers {statistics['mean']:.2f} {statistics['sd']:.2f} "
        f"{statistics['pairs']:,} {dtw_summary['eer_percent']['other_writer']:.2f}%"
    )
    assert expected_row.split() in [line.split() for line in result.stdout.splitlines()]


@pytest.mark.slow
def test_study_shows_progress_and_escapes_skipped_file_names(unrepeatable, tmp_path):
    save_traces(tmp_path / "good.json", *make_single_condition_traces())
    (tmp_path / "\x1b[31mbad.json").write_text("{")
    terminal_environment = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    result = unrepeatable(
        "study", tmp_path, "--out", tmp_path / "out", "--segment", env=terminal_environment
    )
    assert result.returncode == 0
    assert "Exact DTW" in result.stderr
    assert r"Skipped \x1b[31mbad.json" in result.stderr


def test_study_prints_repeated_warning_once(tmp_path):
    for number in range(1, 4):
        (tmp_path / f"{number}.csv").write_text(f"x,y,t,note\n0,0,0,a\n1,{number},10,b\n5,2,20,c\n")
    manifest_text = "file,writer,item,mood\n1.csv,w,i\n2.csv,w,i\n3.csv,w,i"
    (tmp_path / "manifest.csv").write_text(manifest_text)
    result = run_cli(tmp_path, "study", ".", "--out=out", "--time-unit=ms")
    (trace_warning,) = re.findall(r"^\d\.csv: .*", result.stdout, re.MULTILINE)
    assert "2 more" in trace_warning
    assert re.search(r'^manifest\.csv: .*"mood"', result.stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("--matcher=best", "best"),
        ("--preset=book", "--preset must be one of paper"),
        ("--manifest=m.csv", "--manifest requires a corpus"),
        ("--cost=cubed", "--cost"),
        ("--threads=0", "--threads must be at least 1, got 0"),
        ("--gap=nan", "--gap must be between 0 and 100"),
    ],
)
def test_study_exits_2_with_one_line_for_invalid_option(tmp_path, option, expected):
    result = run_cli(tmp_path, "study", "--out", tmp_path, option)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert expected in result.stderr


def test_require_extra_names_missing_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(InputError, match=r"numba.*pip install"):
        require_extra("matplotlib", "numba")


def test_study_report_names_command_line_options(tmp_path):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    save_traces(corpus / "a.json", *make_single_condition_traces())
    (corpus / "b.csv").write_text("1,2,3\n4,5,6\n")
    run_cli(tmp_path, "study", corpus, "--out=results", "--threads=1", "--pressure-range=1023")
    report = (tmp_path / "results" / "report.html").read_text(encoding="utf-8")
    assert "--columns x,y,t,pressure" in report
    assert "--pressure-range 0:1023" in report
    assert not re.search("`|time_unit|pressure_range", report)
