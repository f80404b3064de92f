"""Diagnostics: properties of the samples that affect how their distances should be interpreted."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import normalize

from generator.core.text import quote_list
from generator.core.warnings import InputWarning
from generator.corpus.sample import Sample
from generator.method.constants import DUPLICATE_TIME_THRESHOLD_MS, MAX_CLAMPED_STEP_FRACTION


def diagnose_samples(samples: Sequence[Sample]) -> list[str]:
    """Return one message per problem found in `samples`.

    The problems are synthetic data, missing pressure, coarse timestamps, exact copies, and labels
    that differ only in spelling.
    """

    def format_count(count: int) -> str:
        return f"{count:,} of {len(samples):,} samples"

    messages = []
    if synthetic_count := sum(sample.synthetic for sample in samples):
        messages.append(
            f"Synthetic: {format_count(synthetic_count)}. "
            "A model's ink is no evidence about people."
        )
    no_pressure_count = sum(not sample.has_pressure for sample in samples)
    if no_pressure_count == len(samples):
        messages.append(
            "No sample has varying pressure. The features that read it are 0, which makes "
            "distances smaller than they would be with it."
        )
    elif no_pressure_count:
        messages.append(
            f"No varying pressure: {format_count(no_pressure_count)}. That alone moves them closer "
            "to each other and further from the rest."
        )
    if coarse_count := sum(map(has_coarse_clock, samples)):
        messages.append(
            f"A coarse clock: {format_count(coarse_count)}, where over "
            f"{MAX_CLAMPED_STEP_FRACTION:.0%} of the steps take no time. Their times are spread "
            "evenly, so speed and acceleration are estimates."
        )
    if copy_count := len(samples) - len({sample.content_key for sample in samples}):
        messages.append(
            f"Exact copies: {format_count(copy_count)}. A copy looks like a perfect repetition."
        )
    for label in ("writer", "item", "device", "tool"):
        if names := _find_similar_names({getattr(sample, label) for sample in samples}):
            messages.append(f"These look like one {label} but count apart: {quote_list(names)}.")
    return messages


def summarize_warnings(warnings: Iterable[InputWarning]) -> list[str]:
    """Return one line per warning code: its first occurrence, and a count of the other files."""
    warnings_by_code: dict[str, dict[str | None, InputWarning]] = {}
    for warning in warnings:
        warnings_by_code.setdefault(warning.code, {}).setdefault(warning.path, warning)
    lines = []
    for warnings_by_path in warnings_by_code.values():
        first, *others = warnings_by_path.values()
        lines.append(f"{first} Likewise in {len(others):,} more." if others else str(first))
    return lines


def format_name_list(names: Sequence[str]) -> str:
    """Return the first of `names` and a count of the others, such as "a.csv and 2 more"."""
    return f"{names[0]} and {len(names) - 1:,} more" if len(names) > 1 else names[0]


def _find_similar_names(names: set[str]) -> list[str]:
    """Return the names that differ from another only in case, spaces, periods or Unicode form."""
    keys = {name: re.sub(r"[\s.]", "", normalize("NFKC", name).casefold()) for name in names}
    key_counts = Counter(keys.values())
    similar_names = (name for name in names if key_counts[keys[name]] > 1)
    return sorted(similar_names, key=lambda name: (keys[name], name))


def has_coarse_clock(sample: Sample) -> bool:
    """Return whether so many steps of `sample` take no time that its speeds are estimates."""
    steps = [
        end - start for stroke in sample.trace["strokes"] for start, end in pairwise(stroke["t"])
    ]
    duplicate_count = len([step for step in steps if step < DUPLICATE_TIME_THRESHOLD_MS])
    return duplicate_count > MAX_CLAMPED_STEP_FRACTION * len(steps)
