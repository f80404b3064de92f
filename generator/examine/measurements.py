"""Whole-sample measurements: time, strokes, size, speed, pressure and sample rate."""

import numpy as np

from generator.core.trace import Trace, has_varying_pressure
from generator.examine.schema import Measurements
from generator.method.constants import DUPLICATE_TIME_THRESHOLD_MS
from generator.method.timestamps import compute_timing_statistics, make_timestamps_monotonic
from generator.method.trace_arrays import TraceArrays, compute_step_lengths, create_trace_arrays

#: The number of consecutive intervals that are averaged for the sample rate. It spans a burst of
#: samples, or a tick of a coarse clock.
_RATE_WINDOW = 12


def measure_trace(trace: Trace) -> Measurements:
    """Return the measurements of a validated `trace`."""
    arrays = create_trace_arrays(trace)
    timing = compute_timing_statistics(arrays)
    drawing_ms = timing["drawing_ms"]
    is_timed = drawing_ms >= DUPLICATE_TIME_THRESHOLD_MS
    length = float(compute_step_lengths(arrays).sum())
    has_pressure = has_varying_pressure(trace["strokes"])
    return {
        "duration_ms": timing["duration_ms"],
        "pen_up_ms": max(timing["duration_ms"] - drawing_ms, 0.0),
        "strokes": len(trace["strokes"]),
        "width": float(np.ptp(arrays.x)),
        "height": float(np.ptp(arrays.y)),
        "length": length,
        "mean_speed": 1000 * length / drawing_ms if is_timed else None,
        "mean_pressure": float(arrays.pressure.mean()) if has_pressure else None,
        "sample_rate_hz": _estimate_sample_rate(arrays) if is_timed else None,
    }


def _estimate_sample_rate(arrays: TraceArrays) -> float:
    """Return the median rate within strokes, in Hz.

    A pointer reports nothing while it rests, so the mean rate would mistake hesitation for a
    slower device.
    """
    intervals = np.diff(make_timestamps_monotonic(arrays).t)[arrays.index_in_stroke[1:] > 0]
    window = min(_RATE_WINDOW, len(intervals))
    mean_intervals = np.convolve(intervals, np.full(window, 1 / window), "valid")
    return 1000 / float(np.median(mean_intervals[mean_intervals > 0]))
