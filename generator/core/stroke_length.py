"""The test for a trace that consists only of dots, and so cannot be compared."""

import math
from collections.abc import Iterable
from itertools import pairwise

from generator.core.errors import create_input_error
from generator.core.trace import Stroke, Trace

#: A step of at most this length counts as no movement.
MIN_STEP_LENGTH = 1e-100


def has_nonzero_length(strokes: Iterable[Stroke]) -> bool:
    """Return whether any step within a stroke is longer than `MIN_STEP_LENGTH`."""
    return any(
        math.dist(start, end) > MIN_STEP_LENGTH
        for stroke in strokes
        for start, end in pairwise(zip(stroke["x"], stroke["y"], strict=True))
    )


def validate_nonzero_length(trace: Trace, trace_number: int) -> None:
    """Raise `InputError`, naming `trace_number`, if `trace` consists only of dots."""
    if not has_nonzero_length(trace["strokes"]):
        raise create_input_error("dots-only", trace=trace_number)
