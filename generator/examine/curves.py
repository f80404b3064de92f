"""The questioned sample's speed and pressure over time, with the range of the known samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from generator.core.arrays import FloatArray
from generator.core.trace import Trace, has_varying_pressure
from generator.matching.alignment import align_series, average_by_index, extract_alignable_series
from generator.matching.matchers import get_matchers
from generator.method.constants import MOTION_MAX_INTERVAL_MS, TIME_FLOOR_MS
from generator.method.motion_clock import create_motion_clock
from generator.method.timestamps import make_timestamps_monotonic
from generator.method.trace_arrays import create_trace_arrays


@dataclass(frozen=True)
class Curve:
    """One value per tick of the questioned sample's `MotionClock`, or NaN where there is none.

    Attributes:
        times: Milliseconds from the first point.
        values: The questioned sample's values.
        minimum: The least value of the known samples at the aligned points.
        maximum: The greatest such value.
    """

    times: FloatArray
    values: FloatArray
    minimum: FloatArray
    maximum: FloatArray


def compute_curves(questioned: Trace, known: Sequence[Trace]) -> dict[str, Curve]:
    """Return the "speed" curve, and "pressure" if `questioned` and any of `known` record it.

    Speed is in diagonals of a sample's own bounding box per second, which does not depend on the
    device's units. The `motion` matcher aligns the samples.
    """
    (matcher,) = get_matchers(["motion"])
    series = extract_alignable_series(questioned, matcher)
    times, channels = _resample_channels(questioned)
    aligned: dict[str, list[FloatArray]] = {name: [] for name in channels}
    for trace in known:
        alignment = align_series(series, extract_alignable_series(trace, matcher), matcher.name)
        for name, values in _resample_channels(trace)[1].items():
            if name in aligned:
                aligned[name].append(
                    average_by_index(alignment.a_indices, values[alignment.b_indices])
                )
    return {
        name: Curve(times, channels[name], np.fmin.reduce(rows), np.fmax.reduce(rows))
        for name, rows in aligned.items()
        if rows
    }


def _resample_channels(trace: Trace) -> tuple[FloatArray, dict[str, FloatArray]]:
    """Return the time of each tick, and each channel there. Values in a pen lift are NaN."""
    arrays = make_timestamps_monotonic(create_trace_arrays(trace))
    clock = create_motion_clock(arrays)
    # Restore what the clock removed from long pauses, but keep its spreading of duplicate times.
    removed_intervals = np.diff(arrays.t[clock.sample_indices]) - np.diff(clock.sample_times)
    is_pause = np.diff(arrays.t[clock.sample_indices]) > MOTION_MAX_INTERVAL_MS
    pause_offsets = np.concatenate(([0], np.cumsum(removed_intervals * is_pause)))
    times = clock.tick_times + np.interp(clock.tick_times, clock.sample_times, pause_offsets)

    dx, dy = (
        np.gradient(gaussian_filter1d(clock.resample_column(values), 1, mode="nearest"))
        for values in (arrays.x, arrays.y)
    )
    diagonal = np.hypot(np.ptp(arrays.x), np.ptp(arrays.y))
    seconds = np.maximum(np.gradient(times), TIME_FLOOR_MS) / 1000
    channels = {"speed": np.hypot(dx, dy) / diagonal / seconds}
    if has_varying_pressure(trace["strokes"]):
        channels["pressure"] = clock.resample_column(arrays.pressure)
    is_pen_up = clock.resample_column(arrays.stroke_indices.astype(np.float64)) % 1 > 0
    return times, {name: np.where(is_pen_up, np.nan, values) for name, values in channels.items()}
