from functools import cache

import pytest

from generator import run_study
from generator.matching.channels import OPTIONAL_CHANNELS, remove_channels
from generator.study.analysis.hypotheses import classify_outcome
from tests.support.study_samples import make_corpus, make_model_traces, make_single_condition_traces

TRACES = make_model_traces(writers=6)


def summarize_traces(traces, *matchers, **options):
    return run_study(make_corpus(traces), matchers, threads=1, **options).summary


def evaluate_traces(traces, *matchers, **options):
    return summarize_traces(traces, *matchers, **options)["conclusions"]


@cache
def summarize_model_corpus():
    return summarize_traces(TRACES)


def get_difference(conclusion, matcher="dtw"):
    return conclusion["tests"][matcher]["writers"]["difference"]


def copy_without_pen_channels(traces, **labels):
    return [remove_channels(trace, OPTIONAL_CHANNELS) | labels for trace in traces]


@pytest.mark.parametrize(
    ("p", "difference", "expected"),
    [(0.01, 1, "holds"), (0.01, -1, "reversed"), (0.06, 1, "not shown"), (None, 0, "not shown")],
)
def test_classify_outcome_uses_significance_and_sign(p, difference, expected):
    assert classify_outcome({"p": p, "difference": difference}) == expected


def test_conclusions_detect_synthetic_tool_and_device_effects():
    conclusions = summarize_model_corpus()["conclusions"]
    assert (conclusions["tool"]["outcome"], conclusions["device"]["outcome"]) == ("holds", "holds")
    assert not conclusions["tool"]["different_people"]


def test_tool_and_device_tests_are_reported_by_group_and_by_tool():
    summary = summarize_model_corpus()["matchers"]["dtw"]
    assert list(summary["tool_tests"]) == ["same_writer", "across_devices"]
    assert summary["tool_tests"]["same_writer"]["matched_on"] == ["writer", "item", "device"]
    assert list(summary["device_tests"]) == ["finger", "stylus"]
    for tool, contrast in summary["device_tests"].items():
        groups = summary["tools"][tool]
        expected = [groups["same_writer"]["mean"], groups["across_devices"]["mean"]]
        assert contrast["writers"]["means"] == pytest.approx(expected)


def test_tool_conclusion_is_reversed_for_swapped_labels():
    swapped_traces = [
        trace | {"input": {"pen": "touch", "touch": "pen"}[trace["input"]]} for trace in TRACES
    ]
    assert evaluate_traces(swapped_traces)["tool"]["outcome"] == "reversed"


@pytest.mark.parametrize("matcher", ["dtw", "tuned"])
def test_tool_conclusion_ignores_channels_that_only_the_stylus_has(matcher):
    stylus = make_single_condition_traces(writers=6)
    finger = copy_without_pen_channels(stylus, input="touch")
    conclusion = evaluate_traces(stylus + finger, matcher)["tool"]
    assert get_difference(conclusion, matcher) == pytest.approx(0, abs=1e-9)
    assert conclusion["outcome"] == "not shown"


def test_tool_conclusion_ignores_device_that_only_the_stylus_used():
    traces = [trace for trace in TRACES if trace["device"] != "Model tablet 1"]
    expected = get_difference(summarize_model_corpus()["conclusions"]["tool"])
    assert get_difference(evaluate_traces(traces)["tool"]) == pytest.approx(expected)


def test_tool_conclusion_is_untested_if_the_tools_share_no_item():
    traces = [trace | {"item": trace["input"]} for trace in TRACES]
    assert evaluate_traces(traces)["tool"]["outcome"] == "cannot be tested"


def test_tool_conclusion_flags_disjoint_writers_and_devices():
    traces = [
        trace | {"device": trace["device"] + trace["input"]}
        for trace in TRACES
        if (trace["input"] == "pen") == (trace["writer"][-1] in "123")
    ]
    conclusion = evaluate_traces(traces)["tool"]
    assert conclusion["different_people"]
    assert "different devices" in conclusion["note"]


def test_device_conclusion_ignores_channels_that_only_one_device_has():
    def split_devices(traces):
        return [trace | {"device": str(trace["repetition"] % 2)} for trace in traces]

    traces = split_devices(make_single_condition_traces(writers=6, repetitions=4))
    bare_traces = copy_without_pen_channels(traces)
    mixed_traces = [
        a if a["device"] == "0" else b for a, b in zip(traces, bare_traces, strict=True)
    ]
    actual, expected = (evaluate_traces(t)["device"] for t in (mixed_traces, bare_traces))
    assert get_difference(actual) == pytest.approx(get_difference(expected))


def test_device_conclusion_is_untested_if_the_tool_changes_with_the_device():
    conditions = {("Model tablet 1", "pen"), ("Model tablet 2", "touch")}
    summary = summarize_traces([t for t in TRACES if (t["device"], t["input"]) in conditions])
    assert summary["conclusions"]["device"]["outcome"] == "cannot be tested"
    assert "across_devices" in summary["absent"]


def test_centring_holds_with_segmentation_and_is_untested_without():
    conclusion = evaluate_traces(make_single_condition_traces(writers=6), segment=True)["centring"]
    assert conclusion["outcome"] == "holds"
    assert summarize_model_corpus()["conclusions"]["centring"]["outcome"] == "cannot be tested"


def test_paper_preset_tests_only_centring_and_matchers_for_one_condition():
    conclusions = evaluate_traces(make_single_condition_traces(), preset="paper")
    assert [key for key in conclusions if conclusions[key]["tests"]] == ["centring", "matcher"]
    assert list(conclusions["centring"]["tests"]) == ["fastdtw"]
    assert conclusions["tool"]["outcome"] == conclusions["device"]["outcome"] == "cannot be tested"


def test_conclusions_have_no_test_for_one_writer():
    conclusions = evaluate_traces(make_model_traces(writers=1), preset="paper")
    assert [conclusion["tests"] for conclusion in conclusions.values()] == [{}] * 4
