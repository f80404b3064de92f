"""The motion score's eight features: position and its first three derivatives."""

from typing import NamedTuple

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.trace import Trace
from generator.method.constants import (
    EPSILON,
    MIN_STEP_LENGTH,
    MOTION_SMOOTHING_KERNEL,
    MOTION_SPEED_OFFSET_FRACTION,
)
from generator.method.motion_clock import create_motion_clock
from generator.method.trace_arrays import TraceArrays, create_trace_arrays


class MotionSeries(NamedTuple):
    #: See `extract_motion_features`.
    features: FloatArray
    #: See `MotionClock.duration_ms`.
    duration_ms: float


def extract_motion_features(trace: Trace) -> FloatArray:
    """Return the features of a validated `trace`, with one row per tick of its `MotionClock`.

    The eight columns are x, y, their velocities, their accelerations, and jerk along and across
    the path. They are finite for any valid trace, and independent of its position and size.
    """
    return create_motion_series(create_trace_arrays(trace)).features


def create_motion_series(trace: TraceArrays) -> MotionSeries:
    """Return the features and duration of an unprocessed `trace`."""
    clock = create_motion_clock(trace)
    size = max(np.ptp(trace.x), np.ptp(trace.y), MIN_STEP_LENGTH)
    position = np.array(
        [
            _smooth_values(clock.resample_column((values - values[0]) / size))
            for values in (trace.x, trace.y)
        ]
    )
    velocity = np.gradient(position, axis=1)
    acceleration = np.gradient(velocity, axis=1)
    jerk = _project_onto_path(np.gradient(acceleration, axis=1), velocity)
    vectors = (position, velocity, acceleration, jerk)
    features = np.column_stack([row for vector in vectors for row in _standardise_vector(vector)])
    return MotionSeries(features, clock.duration_ms)


def _smooth_values(values: FloatArray) -> FloatArray:
    padded = np.pad(values, len(MOTION_SMOOTHING_KERNEL) // 2, mode="edge")
    smoothed = np.zeros_like(values)
    for offset, weight in enumerate(MOTION_SMOOTHING_KERNEL):
        smoothed += weight * padded[offset : offset + len(values)]
    return smoothed


def _project_onto_path(vector: FloatArray, velocity: FloatArray) -> FloatArray:
    """Return the components of `vector` along and across `velocity`. Both tend to 0 at rest."""
    (x, y), (vx, vy) = vector, velocity
    speed = np.sqrt(vx * vx + vy * vy)
    divisor = speed + (MOTION_SPEED_OFFSET_FRACTION * speed.mean() + MIN_STEP_LENGTH)
    return np.array([(x * vx + y * vy) / divisor, (y * vx - x * vy) / divisor])


def _standardise_vector(vector: FloatArray) -> FloatArray:
    """Centre both rows, and divide each by the mean of its own and their pooled deviation.

    A plain z-score would amplify the noise across a straight line to the size of the signal.
    """
    centred = vector - vector.mean(axis=1, keepdims=True)
    variances = (centred * centred).mean(axis=1, keepdims=True)
    divisors = (np.sqrt(variances) + np.sqrt(variances.mean())) / 2
    standardised: FloatArray = centred / np.maximum(divisors, EPSILON)
    return standardised
