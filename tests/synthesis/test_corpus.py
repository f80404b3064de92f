from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

from generator import compare
from generator.core.validation import validate_trace
from generator.synthesis import model_corpus


@pytest.fixture(scope="module")
def corpus():
    return model_corpus(writers=4, items=2, repetitions=2)


def filter_traces(corpus, **metadata):
    return [trace for trace in corpus if metadata.items() <= trace.items()]


def concatenate_column(traces, name):
    return np.concatenate([stroke[name] for trace in traces for stroke in trace["strokes"]])


def test_corpus_has_every_writer_item_and_condition(corpus):
    counts = Counter((t["writer"], t["item"], t["device"], t["input"]) for t in corpus)
    assert list(counts.values()) == [2] * (4 * 2 * 5)
    assert {trace["repetition"] for trace in corpus} == {1, 2}
    assert {(device, input_type) for _, _, device, input_type in counts} == {
        *((f"Model tablet {number}", "pen") for number in (1, 2, 3)),
        *((f"Model tablet {number}", "touch") for number in (2, 3)),
    }


def test_corpus_traces_are_valid_and_labelled_synthetic(corpus):
    for trace in corpus:
        assert validate_trace(trace, 1) == trace
        assert trace["synthetic"] is True


def test_only_pen_traces_have_pressure_and_angles(corpus):
    extra_columns = {"pen": {"pressure", "altitude", "azimuth"}, "touch": set()}
    for trace in corpus:
        for stroke in trace["strokes"]:
            assert set(stroke) == {"x", "y", "t"} | extra_columns[trace["input"]]


def test_characters_are_separated_in_time_and_space(corpus):
    for trace in corpus:
        assert len(trace["strokes"]) in (2, 3)
        for before, after in pairwise(trace["strokes"]):
            assert after["t"][0] - before["t"][-1] > 100
            assert min(after["x"]) - max(before["x"]) > 40


def test_tablets_differ_in_rate_resolution_and_pressure_response(corpus):
    tablets = [filter_traces(corpus, device=f"Model tablet {n}", input="pen") for n in (1, 2, 3)]
    steps = [np.median(np.diff(concatenate_column(traces, "t"))) for traces in tablets]
    grids = [np.diff(np.unique(concatenate_column(traces, "x"))).min() for traces in tablets]
    pressures = [concatenate_column(traces, "pressure").mean() for traces in tablets]
    for measured in (steps, grids, pressures):
        assert all(lower * 1.1 < higher for lower, higher in pairwise(sorted(measured)))


def test_shape_score_orders_same_writer_other_writer_and_other_item(corpus):
    same_writer, other_writer, other_item = [], [], []
    for a, b in combinations(filter_traces(corpus, device="Model tablet 1"), 2):
        group = same_writer if a["writer"] == b["writer"] else other_writer
        (group if a["item"] == b["item"] else other_item).append(compare(a, b)["finding"]["shape"])
    assert 0 < 2 * np.median(same_writer) < np.median(other_writer) < np.median(other_item) / 2


@pytest.mark.parametrize("samples", [30, 100, 400])
def test_mean_sample_count_matches_samples_argument(samples):
    traces = model_corpus(repetitions=1, samples=samples)
    assert len(concatenate_column(traces, "t")) / len(traces) == pytest.approx(samples, rel=0.2)


def test_corpus_is_seeded_and_contains_smaller_corpora(corpus):
    assert all(trace in corpus for trace in model_corpus(2, 1, 1))
    assert not any(trace in corpus for trace in model_corpus(2, 1, 1, seed=1))


@pytest.mark.parametrize(("name", "value"), [("samples", 29), ("items", 393)])
def test_generate_model_corpus_rejects_out_of_range_sizes(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        model_corpus(**{name: value})
