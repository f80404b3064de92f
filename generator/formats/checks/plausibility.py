"""The check of timestamps that every trace from another program passes."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from generator.core.errors import InputError
from generator.core.trace import MAX_MEAN_INTERVAL_MS, MIN_CHECKED_STEPS, MIN_MEAN_INTERVAL_MS
from generator.formats.options import MILLISECOND_EXPONENTS
from generator.formats.source import RawTrace


def correct_time_unit(traces: Sequence[RawTrace], file_unit: str, option_unit: str) -> bool:
    """Reinterpret timestamps in `option_unit`, in place, if only that unit is plausible.

    Returns:
        Whether the timestamps were changed.
    """
    exponent = MILLISECOND_EXPONENTS[option_unit] - MILLISECOND_EXPONENTS[file_unit]
    intervals = [mean for mean in map(_compute_mean_interval, traces) if mean is not None]
    if all(map(_is_plausible, intervals)) or not all(
        _is_plausible(interval * 10**exponent) for interval in intervals
    ):
        return False
    for trace in traces:
        for stroke in trace["strokes"]:
            # Decimal scaling is exact, whereas 1.001 * 1000 is 1000.9999999999999.
            stroke["t"] = [float(Decimal(repr(time)).scaleb(exponent)) for time in stroke["t"]]
    return True


def validate_timestamps(trace: RawTrace, trace_number: int) -> None:
    """Raise `InputError` if the timestamps of `trace` cannot be those of handwriting."""
    mean_interval = _compute_mean_interval(trace)
    if mean_interval == 0:
        raise InputError(
            f"Trace {trace_number}: the time never changes within a stroke. Export the times at "
            "full precision or, in a table, skip them with `columns` and set `sample_rate`."
        )
    if mean_interval is not None and not _is_plausible(mean_interval):
        value = f"{mean_interval:,.0f}" if mean_interval > 1 else f"{mean_interval:.3g}"
        raise InputError(
            f"Trace {trace_number}: the mean time between samples is {value} ms; "
            f"expected {MIN_MEAN_INTERVAL_MS} to {MAX_MEAN_INTERVAL_MS:,} ms. "
            "Set `time_unit` to the unit of the times: s, ms, us or ns."
        )
    # Times truncated to whole seconds would be interpolated to a constant speed.
    intervals = [end - start for stroke in trace["strokes"] for start, end in pairwise(stroke["t"])]
    nonzero_intervals = list(filter(None, intervals))
    are_mostly_zero = 0 < len(nonzero_intervals) < len(intervals) / 4
    if are_mostly_zero and all(interval % 1000 == 0 for interval in nonzero_intervals):
        raise InputError(
            f"Trace {trace_number}: the times have no fraction of a second. "
            "Export them at full precision."
        )


def _compute_mean_interval(trace: RawTrace) -> float | None:
    """Return the mean interval within strokes, or None if there are too few steps to judge.

    The median would not do: it is 0 in many real files, whose clocks are coarse.
    """
    timestamps: list[list[float]] = [stroke["t"] for stroke in trace["strokes"]]
    step_count = sum(len(times) - 1 for times in timestamps)
    if step_count < MIN_CHECKED_STEPS:
        return None
    return sum(max(times) - min(times) for times in timestamps) / step_count


def _is_plausible(mean_interval: float) -> bool:
    return MIN_MEAN_INTERVAL_MS <= mean_interval <= MAX_MEAN_INTERVAL_MS
