"""Step 4: rotate, translate and scale. The frame of the samples is applied to the points."""

import math
from dataclasses import dataclass, replace

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.settings import Settings
from generator.method.constants import MIN_STEP_LENGTH, TOLERANCE
from generator.method.trace_arrays import TraceArrays, compute_step_lengths, sum_sequentially


@dataclass(frozen=True)
class Frame:
    centroid: tuple[float, float]
    #: Cosine and sine of the angle to remove, or None for no rotation.
    rotation: tuple[float, float] | None
    origin: tuple[float, float]
    diagonal: float
    divisor: float

    @property
    def degrees(self) -> float:
        return (
            math.degrees(math.atan2(self.rotation[1], self.rotation[0])) if self.rotation else 0.0
        )


def compute_frame(trace: TraceArrays, settings: Settings) -> Frame:
    """Return the normalising frame of `trace`. The centroid is weighted by arc length."""
    lengths = compute_step_lengths(trace)[1:]
    length = sum_sequentially(lengths)
    cx, cy = (sum_sequentially(lengths * (v[1:] + v[:-1]) / 2) / length for v in (trace.x, trace.y))
    dx, dy = cx - float(trace.x[0]), cy - float(trace.y[0])
    distance = math.sqrt(dx * dx + dy * dy)
    should_rotate = settings["rotation"] and distance > TOLERANCE * length
    rotation = (dx / distance, dy / distance) if should_rotate else None
    x, y = _rotate_coordinates(trace, (cx, cy), rotation)
    origins = {"centroid": (cx, cy), "first": (float(x[0]), float(y[0])), "none": (0.0, 0.0)}
    width, height = float(np.ptp(x)), float(np.ptp(y))
    # Rotation can round the extent of a tiny trace far from the origin to zero.
    diagonal = max(math.sqrt(width * width + height * height), MIN_STEP_LENGTH)
    divisor = diagonal if settings["scale"] else 1.0
    return Frame((cx, cy), rotation, origins[settings["translation"]], diagonal, divisor)


def apply_transform(trace: TraceArrays, frame: Frame) -> TraceArrays:
    """Return `trace` in the coordinates of `frame`."""
    x, y = _rotate_coordinates(trace, frame.centroid, frame.rotation)
    return replace(
        trace, x=(x - frame.origin[0]) / frame.divisor, y=(y - frame.origin[1]) / frame.divisor
    )


def _rotate_coordinates(
    trace: TraceArrays, centroid: tuple[float, float], rotation: tuple[float, float] | None
) -> tuple[FloatArray, FloatArray]:
    if rotation is None:
        return trace.x, trace.y
    (cx, cy), (cos, sin) = centroid, rotation
    dx, dy = trace.x - cx, trace.y - cy
    return cx + (dx * cos + dy * sin), cy + (dy * cos - dx * sin)
