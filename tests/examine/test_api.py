import json
import re

import numpy as np
import pytest

import generator
from generator.core.reference_data import compute_percent_below, get_reference_corpus
from generator.matching.channels import remove_channels
from generator.method.warping import find_optimal_path
from tests.support.examination import GENUINE, KNOWN, OTHER_WRITER, scale_size, scale_time
from tests.support.study_samples import make_trace


def test_examine_sample_returns_motion_score_and_distances_as_json_types():
    summary = generator.examine_sample(OTHER_WRITER, KNOWN, pressure_range=(0, 1))
    expected = generator.compare_to_references(KNOWN, OTHER_WRITER)
    assert summary["score"] == pytest.approx(expected["score"])
    assert [row["to_questioned"] for row in summary["known"]] == pytest.approx(
        expected["distances"]
    )
    assert summary["questioned"]["distance"] == pytest.approx(np.mean(expected["distances"]))
    assert summary["known"][0]["distance"] == pytest.approx(
        np.mean(expected["reference_distances"][0][1:])
    )
    assert summary["further_than"] == 5
    assert repr(json.loads(json.dumps(summary, allow_nan=False))) == repr(summary)


@pytest.mark.parametrize(
    ("input_type", "known_count", "corpus", "references", "codes"),
    [
        ("pen", 5, "SVC2004", 5, []),
        ("touch", 3, "MOBISIG", 3, []),
        ("mouse", 4, "MOBISIG", 4, ["reference-input-differs"]),
        ("pen", 6, "SVC2004", 5, ["reference-count-differs"]),
    ],
)
def test_examine_sample_places_score_by_input_and_known_count(
    input_type, known_count, corpus, references, codes
):
    questioned, *known = (
        trace | {"input": input_type} for trace in (GENUINE, *KNOWN, OTHER_WRITER)
    )
    summary = generator.examine_sample(questioned, known[:known_count])
    reference, score = summary["reference"], summary["score"]
    assert (reference["corpus"], reference["references"]) == (corpus, references)
    assert [code for code in summary["warning_codes"] if code.startswith("reference")] == codes
    histogram = get_reference_corpus(input_type)["motion"][str(references)]
    assert summary["genuine_percent_above"] == 100 - compute_percent_below(
        histogram, "later", score
    )
    assert summary["forged_percent_below"] == compute_percent_below(histogram, "forger", score)


@pytest.mark.parametrize("matcher", ["dtw", "fastdtw", "sc-dtw", "tuned"])
def test_examine_sample_does_not_place_score_of_other_matcher(matcher):
    genuine, other = (
        generator.examine_sample(trace, KNOWN, matcher=matcher) for trace in (GENUINE, OTHER_WRITER)
    )
    assert genuine["score"] < other["score"]
    assert genuine["genuine_percent_above"] is genuine["forged_percent_below"] is None
    assert "reference-matcher-differs" in genuine["warning_codes"]


def test_examine_sample_ignores_pressure_that_only_some_samples_have():
    questioned, *known = (remove_channels(trace, ["pressure"]) for trace in (GENUINE, *KNOWN))
    mixed = generator.examine_sample(questioned, KNOWN, matcher="dtw")
    assert mixed["score"] == generator.examine_sample(questioned, known, matcher="dtw")["score"]
    assert "channels-differ" in mixed["warning_codes"]


@pytest.mark.parametrize("matcher", ["motion", "dtw"])
@pytest.mark.parametrize(("size", "tempo"), [(1, 1), (1.3, 1), (1.3, 1.1), (1, 4)])
def test_examine_sample_names_replay_and_withholds_percentages(size, tempo, matcher):
    copy = scale_time(scale_size(KNOWN[2], size), tempo)
    summary = generator.examine_sample(copy, KNOWN, matcher=matcher)
    assert (summary["warning_codes"][0], summary["replay_of"]) == ("replay", "known[2]")
    assert summary["genuine_percent_above"] is summary["forged_percent_below"] is None


@pytest.mark.parametrize(
    ("questioned", "known", "code", "text"),
    [
        (GENUINE | {"device": "Phone"}, KNOWN, "devices-differ", "Phone; known: Model tablet 1"),
        (GENUINE | {"input": "touch"}, KNOWN, "tools-differ", "finger; known: stylus"),
        (GENUINE | {"input": "touch"}, KNOWN, "reference-input-differs", "include touch input"),
        (GENUINE | {"device": ""}, KNOWN, "device-unknown", "names its device"),
        (GENUINE | {"item": "other"}, KNOWN, "items-differ", "different items"),
        (GENUINE, [*KNOWN, OTHER_WRITER], "writers-differ", "more than one writer"),
        (GENUINE, KNOWN[:3], "few-known", "3 known samples"),
        (GENUINE, [*KNOWN, scale_size(KNOWN[0], 2)], "known-replay", "known[5]"),
        (scale_time(GENUINE, 2), KNOWN, "sample-rate-differs", " Hz"),
        (scale_time(GENUINE, 0), KNOWN, "coarse-clock", "in questioned"),
    ],
)
def test_examine_sample_warns_with_code_and_message(questioned, known, code, text):
    summary = generator.examine_sample(questioned, known)
    assert text in dict(zip(summary["warning_codes"], summary["warnings"], strict=True))[code]


def test_examine_sample_gives_comparable_samples_no_other_warning():
    assert generator.examine_sample(GENUINE, KNOWN)["warning_codes"] == ["synthetic"]


def test_examine_sample_limits_warping_paths_and_ignores_order_of_known(monkeypatch):
    monkeypatch.setattr("generator.examine.analysis.MAX_ALIGNED_SAMPLES", 3)
    path_count = 0

    def count_path(costs):
        nonlocal path_count
        path_count += 1
        return find_optimal_path(costs)

    monkeypatch.setattr("generator.matching.alignment.find_optimal_path", count_path)
    forward = generator.examine_sample(GENUINE, KNOWN)
    assert path_count == 3 + 3
    backward = generator.examine_sample(GENUINE, KNOWN[::-1])
    for key in ("score", "marked_percent"):
        assert forward[key] == pytest.approx(backward[key])


@pytest.mark.parametrize(
    "questioned",
    [
        make_trace([(0, 0), (5, 0)]),
        make_trace([(0, 0)], [(1, 1), (1, 9)], [(4, 4)]),
        scale_time(GENUINE, 0),
        scale_time(GENUINE, 1e6),
        scale_size(GENUINE, 1e9),
    ],
)
def test_examine_sample_reports_degenerate_trace_with_finite_numbers(questioned, tmp_path):
    summary = generator.examine_sample(questioned, KNOWN, output_path=tmp_path / "report.html")
    assert not re.search(r"NaN|Infinity", json.dumps(summary))
    assert not re.search(r"[ ML\"](nan|inf)\b", (tmp_path / "report.html").read_text("utf-8"))
