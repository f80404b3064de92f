"""Evidence of pen lifts in pressure, timestamps and positions."""

import math
from collections.abc import Sequence
from itertools import compress, pairwise

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.formats.pen_channels import ChannelValues
from generator.formats.source import RawTrace

#: A lift takes at least this long, and this many times the median interval.
_MIN_GAP_MS, _MIN_GAP_FACTOR = 30, 3
#: A lift moves the pen this many times the median step.
_MIN_JUMP_FACTOR = 3
#: So many pen-down samples without pressure, or this fraction of them, are ordinary.
_MAX_UNPRESSED_COUNT, _MAX_UNPRESSED_FRACTION = 4, 0.05


def infer_pen_down(pressure: ChannelValues) -> list[bool]:
    """Return whether each sample is pen-down, taking zero pressure as pen-up.

    A single zero at either end belongs to the adjacent stroke. Zero throughout is no sensor.
    """
    if not any(pressure):
        return [True] * len(pressure)
    pen_down = [value != 0 for value in pressure]
    pen_down[0], pen_down[-1] = any(pen_down[:2]), any(pen_down[-2:])
    return pen_down


def validate_pen_flag(name: str, pen_down: Sequence[bool], pressed: Sequence[bool]) -> None:
    """Raise `InputError` if pressure contradicts the flag column `name` in both of its states."""
    down_count, pressed_down_count = sum(pen_down), sum(compress(pressed, pen_down))
    up_count, pressed_up_count = len(pen_down) - down_count, sum(pressed) - pressed_down_count
    unpressed_count = down_count - pressed_down_count
    allowed_count = max(_MAX_UNPRESSED_COUNT, _MAX_UNPRESSED_FRACTION * down_count)
    if 0 < up_count <= 2 * pressed_up_count and unpressed_count > allowed_count:
        raise InputError(
            f"The column {quote_text(name)} contradicts the pressure: {pressed_up_count:,} of "
            f"{up_count:,} pen-up rows have pressure, and {unpressed_count:,} of {down_count:,} "
            "pen-down rows have none. Name the columns with `columns`, and - for that one."
        )


def split_at_gaps(trace: RawTrace) -> int:
    """Split the only stroke of `trace`, in place, wherever a time gap and a jump coincide.

    Returns:
        The number of pen lifts found.
    """
    stroke, *other_strokes = trace["strokes"]
    if other_strokes:
        return 0
    intervals = [end - start for start, end in pairwise(stroke["t"])]
    distances = [math.dist(*step) for step in pairwise(zip(stroke["x"], stroke["y"], strict=True))]
    min_gap = max(_MIN_GAP_MS, _MIN_GAP_FACTOR * compute_positive_median(intervals))
    min_jump = _MIN_JUMP_FACTOR * compute_positive_median(distances)
    starts = [
        index
        for index, (interval, distance) in enumerate(zip(intervals, distances, strict=True), 1)
        if interval > min_gap and distance > min_jump
    ]
    trace["strokes"] = [
        {channel: values[start:end] for channel, values in stroke.items()}
        for start, end in pairwise([0, *starts, len(stroke["t"])])
    ]
    return len(starts)


def compute_positive_median(values: Sequence[float]) -> float:
    """Return the lower median of the positive `values`, or 0 if there are none."""
    positive_values = sorted(value for value in values if value > 0) or [0]
    return positive_values[(len(positive_values) - 1) // 2]
