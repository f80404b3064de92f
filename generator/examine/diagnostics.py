"""Warnings about conditions that weaken an examination. Each is a (code, message) pair."""

from collections.abc import Iterator, Sequence
from statistics import median

from generator.corpus.diagnostics import format_name_list, has_coarse_clock
from generator.corpus.sample import Sample
from generator.examine.copies import CopySearch
from generator.examine.schema import ReferenceRecord, SampleMeasurements
from generator.matching.channels import find_measured_channels
from generator.matching.verification import REFERENCE_COUNT
from generator.method.constants import MAX_CLAMPED_STEP_FRACTION

#: One device's rate rarely varies from its median by this factor.
MAX_SAMPLE_RATE_RATIO = 1.4

Diagnostics = Iterator[tuple[str, str]]


def diagnose_copies(copies: CopySearch) -> Diagnostics:
    """Yield a warning for each kind of copy in `copies`."""
    if copies.is_replay:
        yield "replay", f"The questioned sample is a replay of {copies.closest.name}."
    if copies.is_near_copy:
        yield (
            "near-copy",
            f"The questioned sample is unusually close to {copies.closest.name}, under half the "
            "usual distance from a known sample to its nearest neighbour. A real repetition rarely "
            "is; an edited copy often is. Compare the two before relying on the score.",
        )
    if names := [sample.name for sample in copies.known_replays]:
        yield (
            "known-replay",
            f"Replays of other known samples: {format_name_list(names)}. They understate the "
            "writer's variation, which raises the score. Remove them.",
        )


def diagnose_coverage(
    reference: ReferenceRecord, questioned: Sample, known: Sequence[Sample]
) -> Diagnostics:
    """Yield a warning for each way in which `reference` does not cover the samples."""
    corpus, reference_count = reference["corpus"], reference["references"]
    if len(known) != reference_count:
        effect = "lower" if len(known) > reference_count else "higher"
        yield (
            "reference-count-differs",
            f"The {corpus} scores were measured with {reference_count} known samples, not "
            f"{len(known):,}. Genuine and forged samples both tend to score {effect} with "
            f"{len(known):,}, so the percentages are approximate.",
        )
    input_types = {sample.trace["input"] for sample in (questioned, *known)}
    if other_types := sorted(input_types - {reference["input"]}):
        hint = " If the input type is known, set `input`." if "unknown" in other_types else ""
        yield (
            "reference-input-differs",
            f"The {corpus} scores cover {reference['input']} input only, and these samples include "
            f"{' and '.join(other_types)} input. The percentages may not apply.{hint}",
        )


def diagnose_sample_rates(measurements: SampleMeasurements) -> Diagnostics:
    """Yield a warning if any sample's rate is far from the median rate of the known samples."""
    rate = measurements["questioned"]["sample_rate_hz"]
    known_rates = [value for entry in measurements["known"] if (value := entry["sample_rate_hz"])]
    if not rate or not known_rates:
        return
    ratios = [value / median(known_rates) for value in (rate, *known_rates)]
    if max(*ratios, 1 / min(ratios)) > MAX_SAMPLE_RATE_RATIO:
        extremes = dict.fromkeys(f"{value:,.0f}" for value in (min(known_rates), max(known_rates)))
        yield (
            "sample-rate-differs",
            f"The sample rates differ (questioned: {rate:,.0f} Hz; known: {' to '.join(extremes)} "
            "Hz). That suggests another device, or data that was resampled or retimed.",
        )


def diagnose_matcher(matcher_name: str, samples: Sequence[Sample]) -> Diagnostics:
    """Yield the warnings for a matcher other than `motion`."""
    yield (
        "reference-matcher-differs",
        f"There are no reference scores for the {matcher_name} matcher. To place the sample among "
        "real genuine and forged signatures, use the motion matcher.",
    )
    channels = [find_measured_channels(sample.trace) for sample in samples]
    if names := sorted(set.union(*channels) - set.intersection(*channels)):
        yield (
            "channels-differ",
            f"Not used for the score, since only some samples record it: {', '.join(names)}.",
        )


def diagnose_metadata(questioned: Sample, known: Sequence[Sample]) -> Diagnostics:
    """Yield a warning for each label that differs or is missing, and for unreliable recordings."""
    samples = [questioned, *known]
    for label in ("device", "tool"):
        yield from _diagnose_condition(label, questioned, known)
    if len({sample.writer for sample in known} - {""}) > 1:
        yield "writers-differ", "The known samples name more than one writer."
    if len({sample.item for sample in samples} - {""}) > 1:
        yield (
            "items-differ",
            "The samples name different items. Only the same text can be compared.",
        )
    if len(known) < REFERENCE_COUNT:
        yield "few-known", f"{len(known)} known samples show little of a writer's variation."
    if names := [sample.name for sample in samples if has_coarse_clock(sample)]:
        yield (
            "coarse-clock",
            f"Over {MAX_CLAMPED_STEP_FRACTION:.0%} of the timestamps are duplicates in "
            f"{format_name_list(names)}. Speed and acceleration are estimates.",
        )
    if names := [sample.name for sample in samples if sample.synthetic]:
        yield "synthetic", f"Synthetic, and so no evidence about people: {format_name_list(names)}."


def _diagnose_condition(label: str, questioned: Sample, known: Sequence[Sample]) -> Diagnostics:
    questioned_value = getattr(questioned, label)
    known_values = {getattr(sample, label) for sample in known}
    all_values = {questioned_value, *known_values}
    if len(all_values - {""}) > 1:
        known_text = ", ".join(sorted(value or "not stated" for value in known_values))
        yield (
            f"{label}s-differ",
            f"The {label}s differ (questioned: {questioned_value or 'not stated'}; "
            f"known: {known_text}). That alone changes the score.",
        )
    elif "" in all_values:
        yield (
            f"{label}-unknown",
            f"Not every file names its {label}, so a change would go unnoticed.",
        )
