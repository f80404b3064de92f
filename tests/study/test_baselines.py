"""The study of SVC2004's writers 1 to 20, against the results of an independent implementation.

That implementation differs in choices that the paper leaves open, so each tolerance is scaled to
its statistic.
"""

import pytest

from generator import load_corpus, run_study
from tests.support.corpora import get_corpus_path

pytestmark = pytest.mark.slow


def test_run_study_matches_svc2004_baselines():
    summary = run_study(load_corpus(get_corpus_path("svc2004.zip"))).summary
    dtw_summary = summary["matchers"]["dtw"]
    for group, pair_count, mean, sd in (
        ("same_writer", 3800, 2.45, 0.40),
        ("forged", 8000, 3.19, 0.42),
        ("other_writer", 76_000, 5.44, 0.89),
    ):
        assert dtw_summary[group]["pairs"] == pair_count
        assert dtw_summary[group]["mean"] == pytest.approx(mean, rel=0.02)
        assert dtw_summary[group]["sd"] == pytest.approx(sd, abs=0.02)
    assert dtw_summary["eer_percent"] == {
        # The baseline is rounded to one decimal.
        "other_writer": pytest.approx(0.2, abs=0.05),
        "forged": pytest.approx(17.5, abs=1),
    }
    # Two independent implementations differed from each other by these tolerances.
    assert dtw_summary["verification_eer_percent"] == {
        "global": pytest.approx(14.0, abs=1.5),
        "per_writer": pytest.approx(8.0, abs=1),
    }


def test_centring_lowers_the_distance_of_digit_strings():
    summary = run_study(load_corpus(get_corpus_path("digit-strings.zip")), segment=True).summary
    test = summary["conclusions"]["centring"]["tests"]["dtw"]
    assert (test["outcome"], test["writers"]["writers"]) == ("holds", [12, 12])
    assert test["writers"]["means"][0] == pytest.approx(3.04, rel=0.02)
