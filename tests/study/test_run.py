import csv
import json

import numpy as np
import pytest

from generator import InputError, load_corpus, run_study
from generator.corpus.diagnostics import diagnose_samples
from generator.corpus.result_files import RESULT_PATTERNS
from tests.support.study_samples import (
    make_corpus,
    make_model_traces,
    make_single_condition_traces,
    make_trace,
    make_traces_with_forgeries,
    save_traces,
    strip_labels,
)

pytestmark = pytest.mark.slow

ALL_MATCHERS = ("dtw", "fastdtw", "sc-dtw", "motion", "tuned")
A, B, C = make_single_condition_traces()[:3]


@pytest.fixture
def study_traces(tmp_path):
    """Run a study of the given traces. With `write`, its results go to `tmp_path / "out"`."""

    def run_on_traces(traces, *matchers, write=False, **options):
        path = save_traces(tmp_path / "in.json", *traces)
        result = run_study(load_corpus(path), matchers, **options)
        if write:
            result.write(tmp_path / "out")
        return result.summary

    return run_on_traces


def read_csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_summary_statistics_match_pairs_csv(tmp_path, study_traces):
    study_traces(make_traces_with_forgeries(), "dtw", "fastdtw", write=True)
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    pairs = read_csv_rows(tmp_path / "out/pairs.csv")
    for name, matcher_summary in summary["matchers"].items():
        for group in ("same_writer", "forged", "other_writer"):
            values = [float(row[name]) for row in pairs if row["group"] == group]
            actual = [matcher_summary[group][key] for key in ("pairs", "mean", "sd")]
            expected = [len(values), np.mean(values), np.std(values, ddof=1)]
            assert actual == pytest.approx(expected, abs=1e-6)
        assert "across_devices" not in matcher_summary
    assert all(float(row["fastdtw"]) >= float(row["dtw"]) for row in pairs)
    for row in pairs:
        assert (row["writer_a"] != row["writer_b"]) == (row["group"] == "other_writer")
    assert list(summary["absent"]) == ["across_devices", "across_tools", "across_devices_and_tools"]


def test_condition_statistics_count_only_their_own_pairs(study_traces):
    matcher_summary = study_traces(make_model_traces())["matchers"]["dtw"]
    pair_counts = [
        (condition["same_writer"]["pairs"], condition["other_writer"]["pairs"])
        for condition in matcher_summary["conditions"]
    ]
    assert pair_counts == [(9, 27)] * 5
    assert matcher_summary["tools"]["finger"]["across_devices"]["pairs"] == 3 * 9


def test_item_statistics_equal_those_of_a_study_of_that_item(study_traces):
    traces = make_single_condition_traces(items=2)
    _, actual = study_traces(traces)["matchers"]["dtw"]["items"]
    item_traces = [trace for trace in traces if trace["item"] == actual["item"]]
    expected = study_traces(item_traces)["matchers"]["dtw"]
    for key in ("same_writer", "other_writer", "eer_percent"):
        assert actual[key] == expected[key]


def test_csv_tables_escape_formulas_in_labels(tmp_path, study_traces):
    study_traces(
        [trace | {"writer": '=1+"1",\n%s', "item": "a;=2+2"} for trace in (A, B)], write=True
    )
    (pair,), (sample, _) = (
        read_csv_rows(tmp_path / "out/pairs.csv"),
        read_csv_rows(tmp_path / "out/samples.csv"),
    )
    assert pair["writer_b"] == sample["writer"] == "'" + '=1+"1",\n%s'
    assert pair["item"] == sample["item"] == "a;'=2+2"


LINE = make_trace([(0, 0), (9, 0)], [(50, 0)], writer="w", item="i")
LINES = [
    make_trace([(0, 0), (9 + index, 0)], [(50, 0)], writer="w", item="i") for index in range(7)
]


@pytest.mark.parametrize(
    ("traces", "groups"),
    [
        ([A, B], {"same_writer"}),
        ([A, B | {"writer": "other"}], {"other_writer"}),
        ([A, B | {"forged": True}], {"forged"}),
        ([A, B | {"device": "other"}], {"across_devices"}),
        ([*LINES[:6], LINES[6] | {"forged": True}], {"same_writer", "forged"}),
    ],
)
def test_run_study_accepts_minimal_corpora(study_traces, traces, groups):
    summary = study_traces(traces, *ALL_MATCHERS, segment=True, write=True)
    assert len(summary["absent"]) == 6 - len(groups)
    assert all(groups <= matcher_summary.keys() for matcher_summary in summary["matchers"].values())


def test_caveats_include_sample_diagnostics(study_traces):
    coarse_trace = LINE | {"strokes": [{"x": [0, 1, 3], "y": [0, 2, 1], "t": [0, 0, 16]}]}
    traces = [*LINES[:2], coarse_trace]
    expected = diagnose_samples(make_corpus(traces).samples)
    assert len(expected) == 2, "no pressure, and duplicate timestamps"
    assert study_traces(traces)["caveats"] == expected
    assert len(study_traces([A, B])["caveats"]) == 1, "only the synthetic-data caveat"


@pytest.mark.parametrize("missing_label", [{"device": ""}, {"input": "unknown"}])
def test_caveats_count_exclusions_for_partially_named_conditions(study_traces, missing_label):
    first, *rest, last = make_traces_with_forgeries()
    caveats = " ".join(
        study_traces([first | missing_label, *rest, last | missing_label])["caveats"]
    )
    assert "Left out: 6 of 42 pairs by one writer" in caveats
    assert "five-reference rates: 1 of 6 forgeries" in caveats
    assert "Left out" not in " ".join(study_traces(make_traces_with_forgeries())["caveats"])


def test_report_names_operands_of_difference(tmp_path, study_traces):
    study_traces(make_single_condition_traces(), segment=True, write=True)
    assert "Not centred minus Centred" in (tmp_path / "out/report.html").read_text("utf-8")


def test_caveats_list_near_duplicate_writer_names(study_traces):
    caveats = study_traces([A | {"writer": "Kim Lee"}, B | {"writer": "kim  lee."}, C])["caveats"]
    assert any('"Kim Lee", "kim  lee."' in caveat for caveat in caveats)


@pytest.mark.parametrize(
    ("traces", "pattern"),
    [
        ([A], "No comparable pair"),
        ([A, A], "No comparable pair.*Skipped in.json#2"),
        ([A, B | {"item": "other"}], "No comparable pair"),
        ([make_trace([(1, 1)], writer="w", item="i")] * 2, r"No usable sample \(2 skipped\)"),
    ],
)
def test_run_study_rejects_corpus_without_pairs(tmp_path, study_traces, traces, pattern):
    with pytest.raises(InputError, match=pattern):
        study_traces(traces, write=True)
    assert not list(tmp_path.glob("out/*"))


def test_run_study_keeps_earlier_results_when_interrupted(tmp_path, study_traces):
    def read_results():
        return {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}

    def create_progress(title, total):
        if title == "Writing pairs.csv":
            raise KeyboardInterrupt
        return lambda count: None

    study_traces([A, B], write=True)
    before = read_results()
    with pytest.raises(KeyboardInterrupt):
        run_study(make_corpus([A, B, C])).write(tmp_path / "out", create_progress=create_progress)
    assert read_results() == before
    assert before.keys() == set(RESULT_PATTERNS)


def test_run_study_writes_manifest_template_once(tmp_path):
    for name, trace in (("a.json", A), ("b.json", B)):
        save_traces(tmp_path / name, strip_labels(trace))
    output_directory, template_path = tmp_path / "out", tmp_path / "out/manifest.csv"
    with pytest.raises(InputError, match=r"Missing writer or item for a\.json.*`manifest` "):
        run_study(load_corpus(tmp_path, output_directory=output_directory))
    completed_manifest = template_path.read_bytes().replace(b".json,,", b".json,w,i")
    template_path.write_bytes(completed_manifest)
    with pytest.raises(InputError, match="Missing writer or item"):
        run_study(load_corpus(tmp_path, output_directory=output_directory))
    assert template_path.read_bytes() == completed_manifest
    corpus = load_corpus(tmp_path, manifest=template_path, output_directory=output_directory)
    assert len(corpus.samples) == 2


def test_run_study_reports_manifest_that_matches_no_file(tmp_path):
    save_traces(tmp_path / "a.json", strip_labels(A))
    (tmp_path / "manifest.csv").write_text("file,writer,item\na,w,i")
    with pytest.raises(InputError, match=r"manifest lists a, .*extension, as in a\.json"):
        run_study(load_corpus(tmp_path))


@pytest.mark.parametrize("name", RESULT_PATTERNS)
def test_run_study_overwrites_foreign_file_only_with_force(tmp_path, study_traces, name):
    study_traces([A, B], write=True)
    foreign_path = tmp_path / "out" / name
    foreign_path.write_text("file,writer,item\n")
    with pytest.raises(InputError, match=f"{name}: .*`force`"):
        study_traces([A, B], write=True)
    result = run_study(load_corpus(tmp_path / "in.json", manifest=foreign_path))
    with pytest.raises(InputError, match="could overwrite"):
        result.write(tmp_path / "out", force=True)
    assert foreign_path.read_text() == "file,writer,item\n"
    run_study(load_corpus(tmp_path / "in.json")).write(tmp_path / "out", force=True)
    assert foreign_path.read_text("utf-8") != "file,writer,item\n"


def test_run_study_rejects_corpus_as_output_directory(tmp_path):
    save_traces(tmp_path / "summary.json", A, B)
    with pytest.raises(InputError, match="could overwrite"):
        run_study(load_corpus(tmp_path)).write(tmp_path)
