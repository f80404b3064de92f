"""`load_corpus` and `run_study`, as a Python user calls them."""

import json
import re
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import generator
from tests.support.corpora import PROJECT_ROOT
from tests.support.study_samples import (
    make_corpus,
    make_model_traces,
    make_single_condition_traces,
    make_traces_with_forgeries,
    save_traces,
)

pytestmark = pytest.mark.slow

CORPUS = make_corpus(make_single_condition_traces())


def test_result_tables_and_summary_equal_the_written_files(tmp_path):
    path = save_traces(tmp_path / "in.json", *make_traces_with_forgeries())
    corpus = generator.load_corpus(str(path), pressure_range=1)
    result = generator.run_study(corpus, ["dtw", "motion"])
    result.write(str(tmp_path / "out"))
    assert json.loads((tmp_path / "out/summary.json").read_text()) == result.summary
    for name, table in (("pairs", result.pairs), ("samples", result.samples)):
        expected = pd.read_csv(tmp_path / f"out/{name}.csv", dtype={"repetition": str})
        pd.testing.assert_frame_equal(
            pd.DataFrame(table), expected, check_dtype=False, rtol=0, atol=5.1e-7
        )


def test_run_study_applies_feature_function_like_built_in_matcher():
    pairs = generator.run_study(CORPUS, ["dtw", generator.extract_features]).pairs
    assert pairs["extract_features"] == pytest.approx(pairs["dtw"])


def test_run_study_gives_each_feature_function_its_own_column():
    def group(trace):
        return [[1]]

    result = generator.run_study(CORPUS, [lambda trace: [[0]], lambda trace: [[1]], group])
    assert result.pairs.dtype.names[-4:] == ("group", "lambda", "lambda_2", "group_2")


@pytest.mark.parametrize("scale", [1, 1e7, 1e60])
def test_pairs_csv_has_six_decimals_at_any_magnitude(tmp_path, scale):
    result = generator.run_study(CORPUS, lambda trace: scale * generator.extract_features(trace))
    result.write(tmp_path)
    cells = [row.rpartition(",")[2] for row in (tmp_path / "pairs.csv").read_text().splitlines()]
    assert all(re.fullmatch(r"\d+\.\d{6}", cell) for cell in cells[1:])
    assert np.array(cells[1:], float) == pytest.approx(result.pairs["lambda"], 1e-14, abs=5.1e-7)


def test_run_study_accepts_samples_in_any_order():
    corpus = make_corpus(make_model_traces(writers=2, items=2, repetitions=2))
    results = [
        generator.run_study(replace(corpus, samples=corpus.samples[::step])) for step in (1, -1)
    ]
    first, second = (np.sort(result.pairs["dtw"]) for result in results)
    assert first == pytest.approx(second)


def test_paper_preset_segments_and_precedes_other_matchers():
    settings = generator.run_study(CORPUS, "motion", preset="paper").summary["settings"]
    assert (settings["matchers"], settings["segment"]) == (["fastdtw", "sc-dtw", "motion"], True)


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"corpus": "in.zip"}, "`corpus` must be a result of generator.load_corpus, got str"),
        ({"matchers": 3}, "`matcher` must be a name or a feature function, got 3"),
        ({"matchers": [lambda trace: [[np.nan]]]}, r"lambda\(\) for writer .* finite"),
        ({"preset": "book"}, "`preset` must be one of paper, got 'book'"),
        ({"gap": "wide"}, "`gap` must be between 0 and 100"),
        ({"threads": 1.5}, "`threads` must be at least 1, got 1.5"),
    ],
)
def test_run_study_error_names_invalid_argument(arguments, pattern):
    with pytest.raises(generator.InputError, match=pattern):
        generator.run_study(**{"corpus": CORPUS, **arguments})


def test_run_study_rejects_too_many_pairs_before_allocating_them():
    corpus = replace(CORPUS, samples=CORPUS.samples[:1] * 30_000)
    with pytest.raises(generator.InputError, match=r"limit is 50,000,000.* 30,000 samples"):
        generator.run_study(corpus)


def test_documented_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("signatures.zip", "w") as archive:
        archive.write(save_traces(tmp_path / "a.json", *make_traces_with_forgeries()), "a.json")
    text = (PROJECT_ROOT / "docs/python.md").read_text(encoding="utf-8")
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], namespace)
    assert (tmp_path / "results/report.html").exists()
    assert list(namespace["result"].summary["matchers"]) == ["motion", "extract_positions"]
    assert namespace["distances"].shape == (5, 5)
    assert f"{namespace['examination']['score']:.2f}" in capsys.readouterr().out
