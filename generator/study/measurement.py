"""Computes every distance and verification score that a study needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.progress import ProgressFactory, create_silent_progress
from generator.core.trace import Trace
from generator.corpus.loader import Corpus
from generator.corpus.sample import Sample
from generator.matching.matchers import Matcher
from generator.matching.segmentation import segment_characters
from generator.matching.tuned import compute_tuned_matrix
from generator.matching.verification import VerificationTrial
from generator.study.controls import (
    CONTRASTED_TOOLS,
    find_unshared_channels,
    measure_centring,
    measure_without_channels,
    restrict_to_shared_channels,
)
from generator.study.distances import DistanceCalculator, SegmentedTrace
from generator.study.options import StudyOptions
from generator.study.pair_distances import GroupDistances, PairDistances
from generator.study.pairs import Mask, Pairs, create_pairs, encode_labels, group_sample_indices
from generator.study.schema import Group
from generator.study.trials import create_verification_cases, run_verification_trials


@dataclass(frozen=True)
class MatcherResult:
    """The measurements of one matcher.

    Attributes:
        groups: The distance of every pair.
        centring: The result of `measure_centring`.
        tool_groups: `same_writer` and `across_devices` on the channels that all stylus and finger
            samples measured. Empty unless the corpus has both tools.
        device_groups: The same groups on the channels that all samples of a tool measured. Empty
            unless the corpus has `across_devices` pairs.
        trials: The five-reference scores, by writer index.
        alignment_count: The number of alignments computed for `groups`.
        elapsed_seconds: The wall-clock time of those alignments.
    """

    matcher: Matcher
    groups: GroupDistances
    centring: tuple[PairDistances, PairDistances] | None
    tool_groups: GroupDistances
    device_groups: GroupDistances
    trials: dict[int, VerificationTrial]
    alignment_count: int
    elapsed_seconds: float


@dataclass(frozen=True)
class Study:
    """A corpus, its pairs and each matcher's measurements."""

    corpus: Corpus
    options: StudyOptions
    #: The characters of each sample, even if `options.segment` is false.
    characters: list[list[Trace]]
    pairs: Mapping[Group, Pairs]
    results: list[MatcherResult]

    @cached_property
    def writer_names(self) -> list[str]:
        """The name of each writer index."""
        return list(dict.fromkeys(sample.writer for sample in self.corpus.samples))

    @cached_property
    def tool_masks(self) -> dict[str, Mask]:
        """For each named tool, the mask of its samples."""
        tools = [sample.tool for sample in self.corpus.samples]
        return {tool: np.array([t == tool for t in tools]) for tool in sorted(set(tools) - {""})}

    @property
    def pair_count(self) -> int:
        return sum(map(len, self.pairs.values()))


def measure_corpus(
    corpus: Corpus, options: StudyOptions, create_progress: ProgressFactory = create_silent_progress
) -> Study:
    """Segment and pair the samples of a corpus, and run each matcher on them.

    Args:
        corpus: A corpus in which the samples of each item are adjacent.
        options: The matchers and the segmentation parameters.
        create_progress: Called at the start of each stage.

    Returns:
        The study, with one result per matcher in the order of `options.matchers`.

    Raises:
        InputError: The corpus has no comparable pair, or more than `MAX_PAIRS`.
    """
    samples = corpus.samples
    with prefix_errors_with_path(corpus.name):
        if not (pairs := create_pairs(samples)):
            raise InputError(_describe_missing_pairs(corpus))
    characters = [segment_characters(sample.trace, options.gap) for sample in samples]
    segmented_traces = [
        SegmentedTrace(sample.trace, sample_characters if options.segment else [sample.trace])
        for sample, sample_characters in zip(samples, characters, strict=True)
    ]
    unshared_channels = find_unshared_channels(samples)
    results = []
    for matcher in options.matchers:
        calculator = DistanceCalculator(matcher, segmented_traces, options.threads, create_progress)
        if matcher.compute_matrix is compute_tuned_matrix:
            # It selects channels per matrix, so the groups could otherwise differ in scale.
            calculator = restrict_to_shared_channels(calculator)
        results.append(_run_matcher(calculator, samples, pairs, unshared_channels))
    return Study(corpus, options, characters, pairs, results)


def _describe_missing_pairs(corpus: Corpus) -> str:
    skipped = corpus.skipped
    first_reason = f"{skipped[0]['file']}: {skipped[0]['reason']}" if skipped else ""
    if not corpus.samples and not skipped:
        return "Expected at least one trace file, found none."
    if not corpus.samples:
        return corpus.advice or f"No usable sample ({len(skipped):,} skipped). {first_reason}"
    message = (
        "No comparable pair of samples. Expected two genuine samples of one item, or a genuine "
        "sample and a forgery of it. Two samples by one writer must both name their device and "
        "tool, or both omit them."
    )
    return f"{message} {corpus.advice or 'Skipped ' + first_reason}" if skipped else message


def _run_matcher(
    calculator: DistanceCalculator,
    samples: Sequence[Sample],
    pairs: Mapping[Group, Pairs],
    unshared_channels: Mapping[str, set[str]],
) -> MatcherResult:
    groups = _measure_groups(calculator, samples, pairs)
    centring = None
    if "same_writer" in groups:
        centring = measure_centring(calculator, samples, groups["same_writer"])
    tool_groups: GroupDistances = {}
    if unshared_channels.keys() >= set(CONTRASTED_TOOLS):
        names = {name for tool in CONTRASTED_TOOLS for name in unshared_channels[tool]}
        removals = dict.fromkeys(CONTRASTED_TOOLS, names)
        tool_groups = measure_without_channels(calculator, samples, groups, removals)
    device_groups: GroupDistances = {}
    if "across_devices" in groups:
        device_groups = measure_without_channels(calculator, samples, groups, unshared_channels)
    return MatcherResult(
        matcher=calculator.matcher,
        groups=groups,
        centring=centring,
        tool_groups=tool_groups,
        device_groups=device_groups,
        trials=run_verification_trials(calculator, create_verification_cases(samples), groups),
        alignment_count=calculator.alignment_count,
        elapsed_seconds=calculator.elapsed_seconds,
    )


def _measure_groups(
    calculator: DistanceCalculator, samples: Sequence[Sample], pairs: Mapping[Group, Pairs]
) -> GroupDistances:
    genuine_pairs: dict[Group, Pairs] = {
        group: pairs[group] for group in pairs if group != "forged"
    }
    blocks = group_sample_indices(samples, lambda sample: None if sample.forged else sample.item)
    values = calculator.compute_distances(genuine_pairs, blocks)
    if "forged" in pairs:
        # A forgery is aligned only with the imitated writer's samples, which saves most alignments.
        blocks = [
            block
            for block in group_sample_indices(samples, lambda sample: (sample.item, sample.writer))
            if any(samples[index].forged for index in block)
        ]
        values |= calculator.compute_distances({"forged": pairs["forged"]}, blocks, "forgeries")
    writer_indices = encode_labels(sample.writer for sample in samples)
    return {group: PairDistances(pairs[group], values[group], writer_indices) for group in pairs}
