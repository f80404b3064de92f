"""Contrasts of tools and of devices, between pairs that agree in the other labels."""

from collections.abc import Sequence

import numpy as np

from generator.core.arrays import IntArray
from generator.corpus.sample import Sample
from generator.study.analysis.statistics import run_pair_test, run_writer_test
from generator.study.controls import CONTRASTED_TOOLS
from generator.study.measurement import MatcherResult, Study
from generator.study.pair_distances import GroupDistances, PairDistances, select_group_samples
from generator.study.pairs import Indices, encode_labels
from generator.study.schema import Group, MatchedContrast

# The labels to hold fixed, in order of preference. Sides that share no item are never contrasted.
_TOOL_STRATA = (
    ("writer", "item", "device"),
    ("writer", "item"),
    ("item", "device"),
    ("item",),
)
_DEVICE_STRATA = (("writer", "item", "tool"), ("item", "tool"))


def compute_tool_contrasts(study: Study, result: MatcherResult) -> dict[Group, MatchedContrast]:
    """Test finger minus stylus within `same_writer` and within `across_devices`, where possible."""
    contrasts = {}
    for group, distances in result.tool_groups.items():
        stylus, finger = (distances.select_samples(study.tool_masks[t]) for t in CONTRASTED_TOOLS)
        if contrast := _compute_matched_contrast(
            stylus, finger, study.corpus.samples, _TOOL_STRATA
        ):
            contrasts[group] = contrast
    return contrasts


def compute_device_contrast(study: Study, groups: GroupDistances) -> MatchedContrast | None:
    """Test `across_devices` minus `same_writer`, or return None if `groups` lack the pairs."""
    if not groups.keys() >= {"same_writer", "across_devices"}:
        return None
    return _compute_matched_contrast(
        groups["same_writer"], groups["across_devices"], study.corpus.samples, _DEVICE_STRATA
    )


def compute_device_contrasts(study: Study, result: MatcherResult) -> dict[str, MatchedContrast]:
    """Return `compute_device_contrast` for each named tool that supplies one."""
    contrasts = {
        tool: compute_device_contrast(study, select_group_samples(result.device_groups, is_member))
        for tool, is_member in study.tool_masks.items()
    }
    return {tool: contrast for tool, contrast in contrasts.items() if contrast}


def _compute_matched_contrast(
    first: PairDistances,
    second: PairDistances,
    samples: Sequence[Sample],
    label_choices: Sequence[Sequence[str]],
) -> MatchedContrast | None:
    """Test `second` minus `first`, with the first of `label_choices` that leaves enough writers.

    A stratum is a combination of those labels. Only strata that occur on both sides are used.
    """
    if not (len(first) and len(second)):
        return None
    for labels in label_choices:
        codes = encode_labels(tuple(getattr(s, label) for label in labels) for s in samples)
        shared_strata = np.intersect1d(_encode_strata(first, codes), _encode_strata(second, codes))
        a, b = (
            side.select_rows(np.isin(_encode_strata(side, codes), shared_strata))
            for side in (first, second)
        )
        if writer_test := run_writer_test(*(_compute_balanced_means(s, codes) for s in (a, b))):
            pair_test = run_pair_test(a.values, b.values)
            return {"writers": writer_test, "pairs": pair_test, "matched_on": list(labels)}
    return None


def _encode_strata(distances: PairDistances, codes: Indices) -> IntArray:
    """Return a number for each pair that identifies the unordered pair of its samples' `codes`."""
    a, b = codes[distances.pairs.first], codes[distances.pairs.second]
    strata: IntArray = np.minimum(a, b).astype(np.intp) * len(codes) + np.maximum(a, b)
    return strata


def _compute_balanced_means(distances: PairDistances, codes: Indices) -> dict[int, float]:
    """Return each writer's mean over strata, so that unequal repetition counts cause no bias."""
    writers = distances.writer_indices[distances.pairs.first]
    cells = _encode_strata(distances, codes) * len(codes) + writers
    _, cell_indices, cell_sizes = np.unique(cells, return_inverse=True, return_counts=True)
    return distances.compute_writer_means(1 / cell_sizes[cell_indices])
