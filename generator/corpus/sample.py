"""A sample: a trace with the labels by which a study groups it."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, cached_property
from unicodedata import normalize

from generator.core.trace import Trace, has_varying_pressure
from generator.formats.strokes import INPUT_ALIASES

#: The tool name that the study uses for each Pointer Events input type.
_TOOL_NAMES = {"pen": "stylus", "touch": "finger", "unknown": ""}
#: The labels that are equal for all repetitions of one item by one writer in one condition.
CONDITION_LABELS = ("writer", "item", "device", "tool", "forged")


@dataclass(frozen=True)
class _Content:
    """The x, y and t of each stroke, hashable without a copy of the values."""

    strokes: list[tuple[list[float], list[float], list[float]]]

    def __hash__(self) -> int:
        return hash(tuple((sum(x), sum(y), t[-1]) for x, y, t in self.strokes))


@dataclass(frozen=True)
class Sample:
    """A labelled trace. An unknown label is empty. A forgery's `writer` is the person imitated."""

    name: str
    trace: Trace = field(repr=False)
    writer: str
    item: str
    repetition: str
    device: str
    tool: str
    forged: bool
    #: False if there is no repetition, or the file numbered it for another writer or item.
    is_repetition_stated: bool = field(default=False, repr=False)

    @property
    def session(self) -> str:
        return str(self.trace.get("session", ""))

    @cached_property
    def saved_at(self) -> datetime:
        """When `collect` saved the sample. A missing or invalid time precedes all others."""
        try:
            time = datetime.fromisoformat(str(self.trace.get("saved_at")))
        except ValueError:
            time = datetime.min
        return time if time.tzinfo else time.replace(tzinfo=UTC)

    @property
    def synthetic(self) -> bool:
        return self.trace.get("synthetic", False)

    @property
    def content_key(self) -> Hashable:
        """Every position and timestamp. Two samples have equal keys only if one is a copy."""
        return _Content([(s["x"], s["y"], s["t"]) for s in self.trace["strokes"]])

    @property
    def has_pressure(self) -> bool:
        return has_varying_pressure(self.trace["strokes"])


def create_sample(name: str, trace: Trace, manifest_row: dict[str, str] | None = None) -> Sample:
    """Return `trace` as a sample. A label that `manifest_row` states overrides the trace's own."""
    row = manifest_row or {}
    keys = ("writer", "item", "repetition", "device")
    own = {key: _normalize_label(str(trace.get(key, ""))) for key in keys}
    writer, item, repetition, device = (_normalize_label(row.get(k, "")) or own[k] for k in keys)
    tool = _normalize_tool(row.get("tool") or trace["input"])
    forged = row["forged"] == "true" if row.get("forged") else trace.get("forged", False)
    is_relabelled = own["writer"] not in ("", writer) or own["item"] not in ("", item)
    is_stated = bool(row.get("repetition") or (repetition and not is_relabelled))
    return Sample(name, trace, writer, item, repetition, device, tool, forged, is_stated)


def sort_samples(samples: Iterable[Sample]) -> list[Sample]:
    """Return `samples` sorted by item, writer, session (earliest save first) and repetition."""
    get_key = cache(get_natural_sort_key)
    # Natural keys ignore leading zeros, so the label itself keeps "01" and "1" apart.
    return sorted(
        samples,
        key=lambda sample: (
            (get_key(sample.item), sample.item, get_key(sample.writer), sample.writer),
            (sample.saved_at, get_key(sample.session)),
            (get_key(sample.repetition), get_key(sample.name)),
        ),
    )


def remove_duplicate_samples(
    samples: Sequence[Sample],
) -> tuple[list[Sample], list[tuple[Sample, Sample]]]:
    """Return the distinct `samples` in order, and a (duplicate, original) pair for each other one.

    The original has the shortest name, since copies have names like "a (1).csv" or "backup/a.csv".
    """
    keyed_samples = [(sample, sample.content_key) for sample in samples]
    originals: dict[Hashable, Sample] = {}
    for sample, key in sorted(keyed_samples, key=lambda entry: len(entry[0].name)):
        originals.setdefault(key, sample)
    pairs = [(sample, originals[key]) for sample, key in keyed_samples]
    return (
        [sample for sample, original in pairs if sample is original],
        [(sample, original) for sample, original in pairs if sample is not original],
    )


def list_trace_names(file_name: str, trace_count: int) -> list[str]:
    """Return a name for each trace in a file: "a.json" for one, else "a.json#1" and so on."""
    if trace_count == 1:
        return [file_name]
    return [f"{file_name}#{number}" for number in range(1, trace_count + 1)]


def get_natural_sort_key(text: str) -> list[tuple[int, str]]:
    """Return a sort key that compares digit runs numerically, so that S2 precedes S10."""
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if index % 2 else (0, part)
        for index, part in enumerate(re.split("([0-9]+)", text))
    ]


def _normalize_label(text: str) -> str:
    """Remove invisible differences: Unicode form, no-break spaces and surrounding whitespace."""
    return normalize("NFC", text).replace("\xa0", " ").strip()


def _normalize_tool(name: str) -> str:
    input_type = INPUT_ALIASES.get(name.lower(), name.lower())
    return _TOOL_NAMES.get(input_type, input_type)
