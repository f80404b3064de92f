"""Step 1: make timestamps monotonic from 0, and optionally spread duplicates."""

from dataclasses import replace

import numpy as np

from generator.core.arrays import FloatArray
from generator.method.constants import DUPLICATE_TIME_THRESHOLD_MS
from generator.method.report import TimingStatistics
from generator.method.trace_arrays import TraceArrays, compute_stroke_bounds


def make_timestamps_monotonic(trace: TraceArrays) -> TraceArrays:
    """Shift timestamps to start at 0, and replace each with the running maximum."""
    return replace(trace, t=np.maximum.accumulate(trace.t - trace.t[0]))


def compute_timing_statistics(trace: TraceArrays) -> TimingStatistics:
    """Return duration, sample rate and timestamp anomaly counts for an unprocessed trace."""
    t = make_timestamps_monotonic(trace).t
    durations = _compute_step_durations(t, trace)
    drawing_ms = float(durations.sum())
    is_timed = drawing_ms >= DUPLICATE_TIME_THRESHOLD_MS
    return {
        "duration_ms": float(t[-1]),
        "drawing_ms": drawing_ms,
        "rate_hz": 1000 * len(durations) / drawing_ms if is_timed else None,
        "backward": int((trace.t - trace.t[0] < t).sum()),
        "duplicates": int((durations < DUPLICATE_TIME_THRESHOLD_MS).sum()),
    }


def spread_duplicate_timestamps(trace: TraceArrays) -> TraceArrays:
    """Drop repeated samples, then space the remaining duplicate timestamps evenly."""
    if (_compute_step_durations(trace.t, trace) >= DUPLICATE_TIME_THRESHOLD_MS).all():
        return trace
    x, y, t = trace.x.tolist(), trace.y.tolist(), trace.t.tolist()
    strokes = []
    for start, end in trace.spans:
        kept_indices = [start]
        for i in range(start + 1, end):
            last = kept_indices[-1]
            if x[i] != x[last] or y[i] != y[last] or t[i] - t[last] >= DUPLICATE_TIME_THRESHOLD_MS:
                kept_indices.append(i)
        strokes.append(kept_indices)
    times = [
        time for indices in strokes for time in _spread_stroke_timestamps([t[i] for i in indices])
    ]
    bounds = compute_stroke_bounds([len(indices) for indices in strokes])
    return replace(trace.select_samples(np.concatenate(strokes), bounds), t=np.array(times))


def _compute_step_durations(t: FloatArray, trace: TraceArrays) -> FloatArray:
    """Return the intervals between consecutive samples of the same stroke."""
    return np.diff(t)[trace.index_in_stroke[1:] > 0]


def _spread_stroke_timestamps(times: list[float]) -> list[float]:
    """Space each run of duplicate `times` evenly over the interval since the previous run."""
    runs = [[times[0]]]
    for time in times[1:]:
        if time - runs[-1][0] < DUPLICATE_TIME_THRESHOLD_MS:
            runs[-1].append(time)
        else:
            runs.append([time])
    if len(runs) in (1, len(times)):
        return times
    spread_times: list[float] = []
    previous_end = runs[0][-1] - (runs[1][-1] - runs[0][-1])
    for run in runs:
        spread_times += (
            previous_end + (run[-1] - previous_end) * j / len(run) for j in range(1, len(run))
        )
        previous_end = run[-1]
        spread_times.append(previous_end)
    return spread_times
