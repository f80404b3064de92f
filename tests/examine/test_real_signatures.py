"""`examine_sample` on a seeded subset of both signature corpora."""

import random
from statistics import mean, median

import pytest

from generator import examine_sample
from tests.support.corpora import load_mobisig, load_svc2004
from tests.support.examination import halve_sample_rate, scale_size, scale_time

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["svc2004", "mobisig"])
def writers(request):
    """The known, later genuine and forged signatures of five writers."""
    rng = random.Random(0)
    result = []
    for writer in rng.sample(range(1, 21), 5):
        if request.param == "mobisig":
            genuine, forged = load_mobisig(writer)
        else:
            traces = [load_svc2004()[writer, repetition] for repetition in range(1, 41)]
            genuine, forged = traces[:20], traces[20:]
        later = genuine[len(genuine) // 2 :]
        result.append((genuine[:10:2], rng.sample(later, 3), rng.sample(forged, 3)))
    return result


def test_placement_and_highlight_separate_later_signatures_from_forgeries(writers):
    percentages = {"later": [], "forged": []}
    for known, *groups in writers:
        later, forged = ([examine_sample(trace, known) for trace in group] for group in groups)
        assert mean(row["marked_percent"] for row in forged) > mean(
            row["marked_percent"] for row in later
        )
        assert all(row["warning_codes"] == ["device-unknown"] for row in later + forged)
        percentages["later"] += [row["genuine_percent_above"] for row in later]
        percentages["forged"] += [row["genuine_percent_above"] for row in forged]
    assert median(percentages["later"]) > 25
    assert median(percentages["forged"]) < 5


def test_score_rises_with_slowdown_and_not_with_sample_rate(writers):
    for known, (genuine, *_), _ in writers:
        score = examine_sample(genuine, known)["score"]
        assert examine_sample(scale_time(genuine, 4), known)["score"] > 1.5 * score
        halved = examine_sample(halve_sample_rate(genuine), known)
        assert halved["score"] == pytest.approx(score, rel=0.1)
        assert "sample-rate-differs" in halved["warning_codes"]


def test_edited_copy_of_known_signature_is_named(writers):
    for known, _, _ in writers:
        copy = scale_time(scale_size(known[1], 1.3), 1.1)
        assert examine_sample(copy, known)["replay_of"] == "known[1]"
        resampled = examine_sample(halve_sample_rate(known[1]), known)
        assert resampled["warning_codes"][0] in ("replay", "near-copy")
