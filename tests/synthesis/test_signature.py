"""The properties of the shipped pair that the page describes."""

from itertools import pairwise

import numpy as np
import pytest

from generator import compare, compare_to_references
from generator.core.reference_data import get_reference_corpus
from generator.synthesis import generate_shipped_pair, shipped_pair
from generator.synthesis.signature import generate_example_extras

WINDOWS = (None, 8, 4, 1)
# Medians over consecutive genuine signatures in SVC2004.
REAL_WEIGHTED, REAL_SHAPE, REAL_PACE_PERCENT = 0.69, 0.087, 16


@pytest.fixture(scope="module")
def pair():
    return generate_shipped_pair()


@pytest.fixture(scope="module")
def report(pair):
    return compare(*pair)


def is_strictly_increasing(scores):
    return all(wider < narrower for wider, narrower in pairwise(scores))


def compute_arrival_times(trace):
    """Return the time at each hundredth of the arc length."""
    (stroke,) = trace["strokes"]
    arc_lengths = np.append(0, np.cumsum(np.hypot(np.diff(stroke["x"]), np.diff(stroke["y"]))))
    return np.interp(np.linspace(0, arc_lengths[-1], 101), arc_lengths, stroke["t"])


def test_shipped_pair_is_deterministic_and_exported_under_its_public_name(pair):
    assert shipped_pair() == pair


def test_shipped_pair_is_synthetic_and_has_pen_pressure(pair, report):
    assert [(t["label"], t["input"], t["synthetic"]) for t in pair] == [
        ("A", "pen", True),
        ("B", "pen", True),
    ]
    assert all(summary["has_pressure"] for summary in report["traces"].values())


def test_shipped_pair_has_expected_rate_size_and_precision(pair):
    for (stroke,) in (trace["strokes"] for trace in pair):
        assert len(stroke["t"]) <= 280
        assert 2000 <= stroke["t"][-1] <= 2550
        assert all(8 <= step <= 10 for step in np.diff(stroke["t"]))
        assert np.ptp(stroke["x"]) == pytest.approx(420, rel=0.1)
        assert np.ptp(stroke["y"]) == pytest.approx(170, rel=0.2)
        assert min(stroke["x"] + stroke["y"]) > 0
        for name, decimals in {"x": 2, "y": 2, "t": 1, "pressure": 3}.items():
            assert stroke[name] == [round(value, decimals) for value in stroke[name]]


def test_shipped_pair_scores_near_svc2004_medians(report):
    assert report["scores"]["weighted"]["b"]["score"] == pytest.approx(REAL_WEIGHTED, rel=0.35)
    assert report["scores"]["shape"]["b"]["score"] == pytest.approx(REAL_SHAPE, rel=0.35)
    assert report["finding"]["code"] == "timing-differs"
    assert report["finding"]["pace_percent"] == pytest.approx(REAL_PACE_PERCENT, rel=0.35)


@pytest.mark.parametrize(
    ("row", "column"), [("weighted", "b"), ("weighted", "probe"), ("shape", "b")]
)
def test_shipped_pair_has_no_cautions(report, row, column):
    assert report["scores"][row][column]["cautions"] == []


def test_probe_scores_over_twice_as_high_as_b(report):
    weighted = report["scores"]["weighted"]
    assert weighted["probe"]["score"] > 2 * weighted["b"]["score"]


def test_weighted_score_increases_as_window_narrows(pair):
    scores = [compare(*pair, window=w)["scores"]["weighted"]["b"]["score"] for w in WINDOWS]
    assert is_strictly_increasing([round(score, 2) for score in scores])


def test_raw_probe_shape_score_increases_as_window_narrows(pair):
    reports = [compare(*pair, window=window, resampling="raw") for window in WINDOWS]
    assert is_strictly_increasing(
        [report["scores"]["shape"]["probe"]["score"] for report in reports]
    )


def test_arrival_times_differ_midway_and_agree_at_the_end(pair):
    lead = np.abs(compute_arrival_times(pair[0]) - compute_arrival_times(pair[1]))
    assert lead.max() > 200
    assert lead[-1] < 50


def test_example_tracing_is_the_better_likeness_with_the_worse_pace(pair, report):
    extras = generate_example_extras()
    tracing = compare(pair[0], extras["tracing"])["finding"]
    repeats = [compare(pair[0], trace)["finding"] for trace in (pair[1], *extras["repeats"])]
    assert tracing["shape"] < min(repeat["shape"] for repeat in repeats)
    assert tracing["pace_percent"] > 1.5 * max(repeat["pace_percent"] for repeat in repeats)


def test_example_attempt_and_tracing_have_the_motion_scores_of_a_repeat_and_a_forgery(pair):
    extras = generate_example_extras()
    attempt, tracing = (
        compare_to_references([*pair, *extras["repeats"]], extras[role])["score"]
        for role in ("attempt", "tracing")
    )
    medians = get_reference_corpus("pen")["motion"]["5"]["medians"]
    assert attempt < medians["later"] < medians["forger"] < tracing
