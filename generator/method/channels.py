"""Step 6: compute the channels at each point from the step that ends there."""

from dataclasses import dataclass

import numpy as np

from generator.core.arrays import FloatArray
from generator.method.constants import (
    DUPLICATE_TIME_THRESHOLD_MS,
    MAX_CLAMPED_STEP_FRACTION,
    TIME_FLOOR_MS,
    TOLERANCE,
)
from generator.method.trace_arrays import TraceArrays, compute_step_lengths


@dataclass(frozen=True)
class Channels:
    points: TraceArrays
    cos: FloatArray
    sin: FloatArray
    speed: FloatArray
    lift: FloatArray
    pressure: FloatArray
    moving_step_count: int
    #: Moving steps whose duration was clamped to `TIME_FLOOR_MS`.
    clamped_step_count: int

    def __len__(self) -> int:
        return len(self.speed)

    @property
    def exceeds_clamp_limit(self) -> bool:
        """Whether so many steps were clamped that speed is unreliable."""
        return self.clamped_step_count > MAX_CLAMPED_STEP_FRACTION * self.moving_step_count


def compute_channels(points: TraceArrays, diagonal: float) -> Channels:
    """Return the channels of `points`. A step under `TOLERANCE * diagonal` is stationary."""
    is_start = points.index_in_stroke == 0
    # A stroke's first point has no incoming step, so it uses the second point's.
    end = np.arange(len(is_start)) + is_start
    dx, dy, dt = (column[end] - column[end - 1] for column in (points.x, points.y, points.t))
    length = compute_step_lengths(points)[end]
    is_moving = length > TOLERANCE * diagonal
    is_moving_step = is_moving & ~is_start
    return Channels(
        points,
        cos=np.divide(dx, length, out=np.zeros_like(dx), where=is_moving),
        sin=np.divide(dy, length, out=np.zeros_like(dy), where=is_moving),
        speed=np.where(is_moving, 1000 * length / np.maximum(dt, TIME_FLOOR_MS), 0),
        lift=is_start.astype(np.float64),
        pressure=points.pressure,
        moving_step_count=int(is_moving_step.sum()),
        clamped_step_count=int((is_moving_step & (dt < DUPLICATE_TIME_THRESHOLD_MS)).sum()),
    )
