"""Tests of the paper's four conclusions."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.matching.error_rates import compute_equal_error_rate
from generator.study.analysis.contrasts import compute_device_contrast
from generator.study.analysis.statistics import (
    SIGNIFICANCE_LEVEL,
    compute_contrast,
    run_writer_test,
)
from generator.study.controls import is_sensitive_to_centring
from generator.study.measurement import MatcherResult, Study
from generator.study.schema import (
    Conclusion,
    Contrast,
    HypothesisTest,
    MatchedContrast,
    MatcherSummary,
    Outcome,
    WriterTest,
)


class Hypothesis(NamedTuple):
    """A claim, and the labels of the sides that it predicts to be lower and higher."""

    claim: str
    lower_label: str
    higher_label: str


HYPOTHESES = {
    "centring": Hypothesis("Centring each character lowers the distance", "Centred", "Not centred"),
    "matcher": Hypothesis("FastDTW separates writers better than SC-DTW", "FastDTW", "SC-DTW"),
    "tool": Hypothesis("A stylus is steadier than a finger", "Stylus", "Finger"),
    "device": Hypothesis("A change of device raises the distance", "One device", "Across devices"),
}


def evaluate_hypotheses(
    study: Study, summaries: Mapping[str, MatcherSummary]
) -> dict[str, Conclusion]:
    """Return a conclusion for each key of `HYPOTHESES`, given each matcher's summary by name."""
    return {
        "centring": _evaluate_centring(study, HYPOTHESES["centring"]),
        "matcher": _evaluate_matchers(study, HYPOTHESES["matcher"]),
        "tool": _evaluate_tools(summaries, HYPOTHESES["tool"]),
        "device": _evaluate_devices(study, HYPOTHESES["device"]),
    }


def classify_outcome(test: WriterTest) -> Outcome:
    """Return the outcome of `test`, for a hypothesis that predicts a positive difference."""
    if test["p"] is None or test["p"] >= SIGNIFICANCE_LEVEL:
        return "not shown"
    return "holds" if test["difference"] > 0 else "reversed"


def _evaluate_centring(study: Study, hypothesis: Hypothesis) -> Conclusion:
    if not study.options.segment:
        return _create_untested_conclusion(
            hypothesis, "It is a claim about characters, so it needs segmentation."
        )
    if not any(is_sensitive_to_centring(result.matcher) for result in study.results):
        return _create_untested_conclusion(
            hypothesis, "It needs the dtw or the fastdtw matcher.", "not run"
        )
    contrasts = {
        result.matcher.name: compute_contrast(*result.centring)
        for result in study.results
        if result.centring
    }
    if not contrasts:
        return _create_untested_conclusion(
            hypothesis, "It needs repetitions that split into the same two or more characters."
        )
    return _create_conclusion(
        hypothesis,
        contrasts,
        "The figures are distances between a writer's own repetitions, compared by character. "
        "Without centring, each character keeps its offset within the line.",
    )


def _evaluate_matchers(study: Study, hypothesis: Hypothesis) -> Conclusion:
    results = {result.matcher.name: result for result in study.results}
    if not {"fastdtw", "sc-dtw"} <= results.keys():
        return _create_untested_conclusion(
            hypothesis, "It needs both the fastdtw and the sc-dtw matcher.", "not run"
        )
    test = run_writer_test(
        _compute_writer_error_rates(results["fastdtw"]),
        _compute_writer_error_rates(results["sc-dtw"]),
    )
    return _create_conclusion(
        hypothesis,
        {"fastdtw, sc-dtw": {"writers": test, "pairs": None}},
        "The figures are each writer's equal error rate against the other writers, in percent. "
        "The paper gives no bin edges for SC-DTW, so this tests one reading of it.",
    )


def _evaluate_tools(summaries: Mapping[str, MatcherSummary], hypothesis: Hypothesis) -> Conclusion:
    contrasts = {
        name: contrast
        for name, summary in summaries.items()
        if (contrast := summary["tool_tests"].get("same_writer"))
    }
    if not contrasts:
        return _create_untested_conclusion(
            hypothesis, "It needs repetitions of one item by stylus and by finger, by two writers."
        )
    note = (
        "The figures are distances between a writer's own repetitions, on only the channels that "
        f"every stylus and finger sample has. {_describe_matching(contrasts)}"
    )
    if "device" not in next(iter(contrasts.values()))["matched_on"]:
        note += " The tools were used on different devices, which may explain a difference."
    return _create_conclusion(hypothesis, contrasts, note)


def _evaluate_devices(study: Study, hypothesis: Hypothesis) -> Conclusion:
    contrasts = {
        result.matcher.name: contrast
        for result in study.results
        if (contrast := compute_device_contrast(study, result.device_groups))
    }
    if not contrasts:
        return _create_untested_conclusion(
            hypothesis, "It needs two writers who repeat an item on two devices with one tool."
        )
    note = (
        "The figures are distances between a writer's own samples, on only the channels that "
        f"every sample by that tool has. {_describe_matching(contrasts)}"
    )
    return _create_conclusion(hypothesis, contrasts, note)


def _describe_matching(contrasts: Mapping[str, MatchedContrast]) -> str:
    return f"Held fixed: {', '.join(next(iter(contrasts.values()))['matched_on'])}."


def _compute_writer_error_rates(result: MatcherResult) -> dict[int, float]:
    """Return, by writer index, the writer's equal error rate against all other writers."""
    if not result.groups.keys() >= {"same_writer", "other_writer"}:
        return {}
    writer_distances = zip(
        result.groups["same_writer"].split_by_writer(),
        result.groups["other_writer"].split_by_writer(),
        strict=True,
    )
    return {
        writer: compute_equal_error_rate(genuine, impostor)
        for writer, (genuine, impostor) in enumerate(writer_distances)
        if len(genuine) and len(impostor)
    }


def _create_conclusion(
    hypothesis: Hypothesis, contrasts: Mapping[str, Contrast | MatchedContrast], note: str
) -> Conclusion:
    tests: dict[str, HypothesisTest] = {}
    for name, contrast in contrasts.items():
        if (writer_test := contrast["writers"]) is not None:
            outcome = classify_outcome(writer_test)
            tests[name] = {"writers": writer_test, "pairs": contrast["pairs"], "outcome": outcome}
    if not tests:
        return _create_untested_conclusion(
            hypothesis, "It needs at least two writers on each side."
        )
    primary_test = next(iter(tests.values()))
    return {
        "claim": hypothesis.claim,
        "outcome": primary_test["outcome"],
        "different_people": not primary_test["writers"]["paired"],
        "note": note,
        "tests": tests,
    }


def _create_untested_conclusion(
    hypothesis: Hypothesis, reason: str, outcome: Outcome = "cannot be tested"
) -> Conclusion:
    return {
        "claim": hypothesis.claim,
        "outcome": outcome,
        "different_people": False,
        "note": reason,
        "tests": {},
    }
