"""Resolves samples that could count twice: saves of one session, and clashing repetitions."""

from collections.abc import Sequence
from datetime import datetime

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.corpus.sample import CONDITION_LABELS, Sample


def remove_superseded_samples(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """Split `samples` into (current, superseded). Only a session's latest save is current."""
    latest_saves: dict[str, datetime] = {}
    for sample in samples:
        latest_time = latest_saves.get(sample.session, sample.saved_at)
        latest_saves[sample.session] = max(latest_time, sample.saved_at)
    current: list[Sample] = []
    superseded: list[Sample] = []
    for sample in samples:
        is_current = not sample.session or sample.saved_at == latest_saves[sample.session]
        (current if is_current else superseded).append(sample)
    return current, superseded


def validate_repetitions(samples: Sequence[Sample]) -> None:
    """Raise `InputError` if two of the distinct `samples` state the same repetition and labels.

    Samples of two different sessions never clash.
    """
    samples_by_labels: dict[tuple[object, ...], list[Sample]] = {}
    for sample in samples:
        if not sample.is_repetition_stated:
            continue
        labels = tuple(getattr(sample, name) for name in ("repetition", *CONDITION_LABELS))
        earlier_samples = samples_by_labels.setdefault(labels, [])
        for other in earlier_samples:
            if sample.session == other.session or not (sample.session and other.session):
                raise InputError(
                    f"{other.name} and {sample.name} are different samples, but both are "
                    f"repetition {quote_text(sample.repetition)} of item {quote_text(sample.item)} "
                    f"by writer {quote_text(sample.writer)}, with the same device, tool and forged "
                    "flag. Remove one, or change its labels in the file or in a manifest."
                )
        earlier_samples.append(sample)
