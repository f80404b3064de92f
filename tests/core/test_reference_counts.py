import pytest

from generator.core.reference_data import compute_percent_below, get_reference_corpus

HISTOGRAM = {"min": 1, "max": 10_000, "counts": {"forger": [1, 0, 2, 1]}}


@pytest.mark.parametrize(
    ("value", "expected"),
    [(0, 0), (1, 0), (10, 25), (50, 25), (100 * 10**0.5, 50), (10_000, 100), (1e9, 100)],
)
def test_compute_percent_below_interpolates_in_log_space(value, expected):
    assert compute_percent_below(HISTOGRAM, "forger", value) == pytest.approx(expected)


def test_get_reference_corpus_returns_the_finger_corpus_except_for_a_pen():
    names = [get_reference_corpus(name)["name"] for name in ("pen", "touch", "mouse", "unknown")]
    assert names == ["SVC2004", "MOBISIG", "MOBISIG", "MOBISIG"]


@pytest.mark.parametrize("input_type", ["pen", "touch"])
def test_committed_medians_lie_at_the_middle_of_the_counts(input_type):
    corpus = get_reference_corpus(input_type)
    for histogram in (corpus["shape"], corpus["pace"], *corpus["motion"].values()):
        for group, median in histogram["medians"].items():
            assert compute_percent_below(histogram, group, median) == pytest.approx(50, abs=5)
