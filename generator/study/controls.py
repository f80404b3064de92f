"""Same-writer distances measured again, so that each contrast changes only one variable."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from generator.core.arrays import IntArray
from generator.corpus.sample import Sample
from generator.matching.channels import OPTIONAL_CHANNELS, find_measured_channels, remove_channels
from generator.matching.features import extract_uncentred_features
from generator.matching.matchers import Matcher
from generator.study.distances import DistanceCalculator, SegmentedTrace
from generator.study.pair_distances import GroupDistances, PairDistances
from generator.study.pairs import group_sample_indices

#: The tools that the paper contrasts, the one that it found steadier first.
CONTRASTED_TOOLS = ("stylus", "finger")

#: The optional channels to remove, by tool.
ChannelRemovals = Mapping[str, set[str]]


def find_unshared_channels(samples: Sequence[Sample]) -> dict[str, set[str]]:
    """Return, by tool, the optional channels that some genuine sample did not measure."""
    unshared: dict[str, set[str]] = {}
    for sample in samples:
        if not sample.forged:
            missing_channels = set(OPTIONAL_CHANNELS) - find_measured_channels(sample.trace)
            unshared.setdefault(sample.tool, set()).update(missing_channels)
    return unshared


def restrict_to_shared_channels(calculator: DistanceCalculator) -> DistanceCalculator:
    """Return `calculator` for samples with only the channels that all of them measured."""
    measured_channels = (find_measured_channels(sample.trace) for sample in calculator.samples)
    names = set(OPTIONAL_CHANNELS) - set.intersection(*measured_channels)
    samples = [_remove_sample_channels(sample, names) for sample in calculator.samples]
    return replace(calculator, samples=samples)


def measure_without_channels(
    calculator: DistanceCalculator,
    samples: Sequence[Sample],
    groups: GroupDistances,
    removals: ChannelRemovals,
) -> GroupDistances:
    """Return `same_writer` and `across_devices` of `groups`, as they are after `removals`.

    Only writers whose samples store a removed channel are measured again.
    """
    groups = {key: groups[key] for key in ("same_writer", "across_devices") if key in groups}
    segmented_traces, blocks = list(calculator.samples), []
    for block in group_sample_indices(samples, _get_writer_and_tool_key):
        names = removals.get(samples[block[0]].tool, set())
        strokes = (stroke for index in block for stroke in samples[index].trace["strokes"])
        if any(name in stroke for stroke in strokes for name in names):
            blocks.append(block)
            for index in block:
                segmented_traces[index] = _remove_sample_channels(segmented_traces[index], names)
    if not blocks:
        return groups
    calculator = replace(calculator, samples=segmented_traces)
    return _measure_blocks_again(calculator, groups, blocks, "shared channels")


def is_sensitive_to_centring(matcher: Matcher) -> bool:
    """SC-DTW reads only differences between points, so its two arms would be identical."""
    return matcher.has_paper_features and matcher.name != "sc-dtw"


def measure_centring(
    calculator: DistanceCalculator, samples: Sequence[Sample], same_writer: PairDistances
) -> tuple[PairDistances, PairDistances] | None:
    """Return the (centred, not centred) distances of the pairs that were compared by character.

    Returns None if there is no such pair, or unless `is_sensitive_to_centring`.
    """
    counts = np.array([len(sample.characters) for sample in calculator.samples], dtype=np.int32)
    centred = same_writer.select_samples(counts > 1)
    centred = centred.select_rows(centred.pairs.get_same_label_mask(counts))
    if not (len(centred) and is_sensitive_to_centring(calculator.matcher)):
        return None
    blocks = [
        block[counts[block] == count]
        for block in group_sample_indices(samples, _get_condition_key)
        for count in set(counts[block].tolist()) - {1}
    ]
    calculator = replace(calculator, extract_character_features=extract_uncentred_features)
    groups = _measure_blocks_again(calculator, {"same_writer": centred}, blocks, "not centred")
    return centred, groups["same_writer"]


def _measure_blocks_again(
    calculator: DistanceCalculator, groups: GroupDistances, blocks: Sequence[IntArray], stage: str
) -> GroupDistances:
    """Return `groups`, with new distances for the pairs within `blocks`."""
    pairs = {group: distances.pairs for group, distances in groups.items()}
    return {
        group: replace(groups[group], values=np.where(np.isnan(new), groups[group].values, new))
        for group, new in calculator.compute_distances(pairs, blocks, stage).items()
    }


def _remove_sample_channels(sample: SegmentedTrace, names: set[str]) -> SegmentedTrace:
    characters = [remove_channels(character, names) for character in sample.characters]
    return SegmentedTrace(remove_channels(sample.trace, names), characters)


def _get_writer_and_tool_key(sample: Sample) -> tuple[str, ...] | None:
    return None if sample.forged else (sample.item, sample.writer, sample.tool)


def _get_condition_key(sample: Sample) -> tuple[str, ...] | None:
    return None if sample.forged else (sample.item, sample.writer, sample.tool, sample.device)
