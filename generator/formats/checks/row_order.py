"""Validation that a trace's rows are in drawing order."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from generator.core.errors import InputError
from generator.formats.parsing.columns import Column

#: With fewer rows, clock jitter alone could reverse the timestamps.
_MIN_ROW_COUNT = 8
#: A stroke's backward steps may total this many ms, or this fraction of its duration.
_MAX_JITTER_MS, _MAX_JITTER_FRACTION = 50, 0.25
_STROKE_NUMBER_PATTERN = re.compile(r"[^0-9-]*+(-?[0-9]++)([.,]0+)?")


def validate_stroke_ids(ids: Column, times: Sequence[float], spans: Sequence[range]) -> None:
    """Raise `InputError` if a trace's stroke IDs recur, or decrease while the clock restarts."""
    seen_ids = set()
    for previous, span in pairwise(spans):
        old_id, new_id = ids.cells[previous[0]], ids.cells[span[0]]
        seen_ids.add(old_id)
        is_restart = 2 * times[span[0]] <= times[previous[0]] + times[previous[-1]]
        is_decrease = _parse_stroke_number(new_id) < _parse_stroke_number(old_id)
        if (new_id != old_id and new_id in seen_ids) or (is_restart and is_decrease):
            raise InputError(
                f"{ids.format_location(span[0])}: the stroke number recurs or decreases, so the "
                "rows are not in drawing order. Sort them by stroke, then by time, or number "
                'the traces in a "trace" column.'
            )


def _parse_stroke_number(stroke_id: str) -> float:
    """Return the number in an ID such as "3", "3.0" or "stroke 3", or NaN, which has no order."""
    match = _STROKE_NUMBER_PATTERN.fullmatch(stroke_id)
    return float(match[1]) if match else math.nan


def validate_time_order(
    line_numbers: Sequence[int], times: Sequence[float], spans: Sequence[range]
) -> None:
    """Raise `InputError` if a trace's times go back by more than jitter or a restart per stroke."""
    trace_times = [times[index] for span in spans for index in span]
    if len(trace_times) < _MIN_ROW_COUNT:
        return
    is_reversed = (
        len(set(trace_times)) >= _MIN_ROW_COUNT and trace_times == sorted(trace_times)[::-1]
    )
    jitter = min(_MAX_JITTER_MS, (max(trace_times) - min(trace_times)) / 2)
    for previous, span in pairwise([spans[0], *spans]):
        decreases = [max(times[index - 1] - times[index], 0) for index in span[1:]]
        stroke_times = times[span.start : span.stop]
        allowed = max(jitter, _MAX_JITTER_FRACTION * (max(stroke_times) - min(stroke_times)))
        if sum(decreases) > allowed:
            index = span[1 + decreases.index(max(decreases))]
        # Even if the clock restarts, no stroke ends before the previous stroke's start time.
        elif is_reversed or (
            previous != span and times[previous[0]] - times[span[-1]] > _MAX_JITTER_MS
        ):
            index = span[0]
        else:
            continue
        raise InputError(
            f"Line {line_numbers[index]}: the times run backwards, so the rows are not in drawing "
            'order. Sort them by time or, if the clock restarts, number the parts in a "stroke" '
            'or "trace" column.'
        )
