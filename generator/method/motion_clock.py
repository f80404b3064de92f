"""The uniform clock on which the motion score resamples a trace."""

import math
from dataclasses import dataclass, replace

import numpy as np

from generator.core.arrays import FloatArray, IntArray
from generator.method.constants import (
    MOTION_MAX_INTERVAL_MS,
    MOTION_MAX_POINTS,
    MOTION_MIN_INTERVAL_MS,
    MOTION_MIN_POINTS,
    MOTION_STEP_MS,
)
from generator.method.timestamps import make_timestamps_monotonic, spread_duplicate_timestamps
from generator.method.trace_arrays import TraceArrays


@dataclass(frozen=True)
class MotionClock:
    #: The stored samples that remain after repeated samples are dropped.
    sample_indices: IntArray
    #: The times of those samples, in milliseconds: strictly increasing from 0.
    sample_times: FloatArray
    tick_times: FloatArray
    #: The last sample time, or the span of `MOTION_MIN_POINTS` full steps if that is longer.
    duration_ms: float

    def resample_column(self, values: FloatArray) -> FloatArray:
        """Interpolate `values`, one per stored sample, linearly at each tick.

        Any channel, such as pressure or a pen angle, can be added to the motion features this way.
        Resampled stroke indices are fractional exactly where the pen is up.
        """
        resampled: FloatArray = np.interp(
            self.tick_times, self.sample_times, values[self.sample_indices]
        )
        return resampled


def create_motion_clock(trace: TraceArrays) -> MotionClock:
    """Return the clock of an unprocessed `trace`. It runs through pen lifts."""
    # The pressure column carries each sample's index through the dropping of repeated samples.
    indexed = replace(trace, pressure=np.arange(len(trace.t), dtype=np.float64))
    kept = spread_duplicate_timestamps(make_timestamps_monotonic(indexed))
    intervals = np.diff(kept.t).clip(MOTION_MIN_INTERVAL_MS, MOTION_MAX_INTERVAL_MS)
    times = np.concatenate(([0], intervals.cumsum()))
    end_time = float(times[-1])
    step_count = math.floor(end_time / MOTION_STEP_MS + 0.5)
    step_count = min(max(step_count, MOTION_MIN_POINTS - 1), MOTION_MAX_POINTS - 1)
    return MotionClock(
        sample_indices=kept.pressure.astype(np.intp),
        sample_times=times,
        tick_times=end_time * np.arange(step_count + 1) / step_count,
        duration_ms=max(end_time, (MOTION_MIN_POINTS - 1) * MOTION_STEP_MS),
    )
