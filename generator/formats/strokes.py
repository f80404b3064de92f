"""Building strokes and traces from flat channels, which have one value per sample."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from generator.core.errors import create_input_error
from generator.core.trace import (
    COLUMNS,
    FLAG_KEYS,
    MAX_SAMPLES,
    MAX_STROKES,
    TEXT_KEYS,
    Input,
    has_varying_pressure,
)
from generator.formats.options import ReadOptions
from generator.formats.pen_channels import ChannelValues, UncalibratedPressure
from generator.formats.source import RawTrace, ReaderResult

#: The keys of a trace other than "strokes".
METADATA_KEYS = ("input", *TEXT_KEYS, *FLAG_KEYS)

#: The input device type for each name that other tools use.
INPUT_ALIASES: dict[str, Input] = {
    **dict.fromkeys(("pen", "stylus", "pencil"), "pen"),
    **dict.fromkeys(("touch", "finger"), "touch"),
    "mouse": "mouse",
    "unknown": "unknown",
}


def find_stroke_spans(
    pen_down: Iterable[object], stroke_starts: Iterable[object] = ()
) -> list[range]:
    """Return the sample indices of each stroke, given one or two flags per sample.

    A stroke starts at a pen-down sample that is flagged in `stroke_starts` or follows a pen-up one.
    """
    starts, ends = [], []
    was_down: object = False
    for index, (is_down, is_start) in enumerate(zip_longest(pen_down, stroke_starts)):
        if is_down and (is_start or not was_down):
            starts.append(index)
            ends.append(index + 1)
        elif is_down:
            ends[-1] = index + 1
        was_down = is_down
    return list(map(range, starts, ends))


def validate_span_limits(spans: Sequence[range], trace_number: int = 1) -> None:
    """Apply the stroke and sample limits of `validate_trace` before any stroke is built."""
    if len(spans) > MAX_STROKES:
        raise create_input_error(
            "too-many-strokes", trace=trace_number, count=len(spans), limit=MAX_STROKES
        )
    if (sample_count := sum(map(len, spans))) > MAX_SAMPLES:
        raise create_input_error(
            "too-many-samples", trace=trace_number, count=sample_count, limit=MAX_SAMPLES
        )


def build_trace(
    channels: Mapping[str, ChannelValues], spans: Sequence[range], options: ReadOptions
) -> RawTrace:
    """Return a trace with one stroke per span. A stroke omits channels that are None at its start.

    Raises:
        InputError: `spans` exceeds the stroke or sample limit.
    """
    validate_span_limits(spans)
    strokes = [
        {
            name: list(channels[name][span.start : span.stop])
            for name in COLUMNS
            if name in channels and channels[name][span.start] is not None
        }
        for span in spans
    ]
    trace: RawTrace = {"input": options.input or infer_input(strokes), "strokes": strokes}
    if isinstance(channels.get("pressure"), UncalibratedPressure):
        trace["uncalibrated_pressure"] = True
    return trace


def merge_results(results: Sequence[ReaderResult]) -> ReaderResult:
    """Return the traces and distinct warnings of `results`, which are parts of one file."""
    warnings = {warning.message: warning for result in results for warning in result.warnings}
    return replace(
        results[0],
        traces=[trace for result in results for trace in result.traces],
        warnings=list(warnings.values()),
        has_pen_lifts=any(result.has_pen_lifts for result in results),
    )


def infer_input(strokes: Sequence[Any]) -> Input:
    """Return the input device type for a format that stores none. Only a pen's pressure varies."""
    return "pen" if has_varying_pressure(strokes) else "unknown"


def flip_y_axis(y_values: Iterable[float]) -> list[float]:
    # Unlike -value, 0 - value never gives negative zero.
    return [0 - value for value in y_values]
