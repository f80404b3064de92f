"""The statistics of one matcher: an entry of `matchers` in `summary.json`."""

from collections.abc import Iterator, Mapping

import numpy as np

from generator.core.arrays import IntArray
from generator.matching.error_rates import compute_equal_error_rate, compute_overlap
from generator.matching.verification import (
    VerificationTrial,
    compute_verification_rates,
    pool_trials,
)
from generator.study.analysis.contrasts import compute_device_contrasts, compute_tool_contrasts
from generator.study.analysis.statistics import (
    compute_bootstrap_interval,
    compute_contrast,
    compute_distance_statistics,
)
from generator.study.measurement import MatcherResult, Study
from generator.study.pair_distances import GroupDistances, select_group_samples
from generator.study.pairs import group_sample_indices
from generator.study.schema import (
    ConditionStatistics,
    Discrimination,
    Group,
    GroupStatistics,
    ItemStatistics,
    MatcherSummary,
    Verification,
)


def summarize_matcher(study: Study, result: MatcherResult) -> MatcherSummary:
    """Return the statistics of `result`, which is one of `study.results`."""
    groups = result.groups
    return {
        **_summarize_groups(groups),
        **_summarize_discrimination(groups),
        **_summarize_verification(result.trials),
        "writers": _compute_means_by_writer(study, groups),
        "alignments": result.alignment_count,
        "alignment_ms": 1000 * result.elapsed_seconds / result.alignment_count,
        "conditions": list(_summarize_conditions(study, groups)),
        "tools": {
            tool: _summarize_groups(select_group_samples(groups, is_member))
            for tool, is_member in study.tool_masks.items()
        },
        "items": list(_summarize_items(study, groups)),
        "tool_tests": compute_tool_contrasts(study, result),
        "device_tests": compute_device_contrasts(study, result),
    }


def _summarize_groups(groups: GroupDistances) -> GroupStatistics:
    statistics: GroupStatistics = {}
    for group, distances in groups.items():
        statistics[group] = compute_distance_statistics(distances)
    return statistics


def _compute_error_rates(groups: GroupDistances) -> dict[Group, float]:
    """Return the equal error rate of each other group against `same_writer`, if that is present."""
    return {
        group: compute_equal_error_rate(groups["same_writer"].values, distances.values)
        for group, distances in groups.items()
        if "same_writer" in groups and group != "same_writer"
    }


def _summarize_discrimination(groups: GroupDistances) -> Discrimination:
    other_groups = dict(groups)
    same_writer = other_groups.pop("same_writer", None)
    if same_writer is None or not other_groups:
        return {}
    return {
        "eer_percent": _compute_error_rates(groups),
        "overlap_percent": {
            group: compute_overlap(same_writer.values, distances.values)
            for group, distances in other_groups.items()
        },
        "tests": {
            group: compute_contrast(same_writer, distances)
            for group, distances in other_groups.items()
        },
    }


def _compute_means_by_writer(study: Study, groups: GroupDistances) -> dict[str, dict[Group, float]]:
    means: dict[str, dict[Group, float]] = {name: {} for name in study.writer_names}
    for group, distances in groups.items():
        for writer, mean in distances.compute_writer_means().items():
            means[study.writer_names[writer]][group] = mean
    return means


def _summarize_conditions(study: Study, groups: GroupDistances) -> Iterator[ConditionStatistics]:
    sample_conditions = [(sample.device, sample.tool) for sample in study.corpus.samples]
    for device, tool in sorted(set(sample_conditions)):
        is_member = np.array([condition == (device, tool) for condition in sample_conditions])
        statistics = _summarize_groups(select_group_samples(groups, is_member))
        yield {"device": device, "tool": tool, **statistics}


def _summarize_items(study: Study, groups: GroupDistances) -> Iterator[ItemStatistics]:
    samples = study.corpus.samples
    for block in group_sample_indices(samples, lambda sample: sample.item):
        item_groups = {
            group: item_distances
            for group, distances in groups.items()
            if len(item_distances := distances.select_rows(distances.pairs.find_block_rows(block)))
        }
        yield {
            "item": samples[block[0]].item,
            **_summarize_groups(item_groups),
            "eer_percent": _compute_error_rates(item_groups),
        }


def _summarize_verification(trials_by_writer: Mapping[int, VerificationTrial]) -> Verification:
    trials = list(trials_by_writer.values())
    if not trials:
        return {}
    pooled_trial = pool_trials(trials)
    writer_rates = np.array([compute_equal_error_rate(*trial) for trial in trials])

    def compute_global_rates(resamples: IntArray) -> list[float]:
        pooled_trials = (pool_trials([trials[index] for index in row]) for row in resamples)
        return [compute_equal_error_rate(*trial) for trial in pooled_trials]

    def compute_per_writer_rates(resamples: IntArray) -> list[float]:
        return list(writer_rates[resamples].mean(axis=1))

    statistics = {"global": compute_global_rates, "per_writer": compute_per_writer_rates}
    count = len(trials)
    return {
        "verification_eer_percent": compute_verification_rates(trials),
        "verification": {
            "writers": count,
            "genuine": len(pooled_trial.genuine),
            "forged": len(pooled_trial.forged),
            "intervals": {
                name: compute_bootstrap_interval(statistic, count) if count > 1 else None
                for name, statistic in statistics.items()
            },
        },
    }
