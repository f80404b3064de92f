"""Seeded synthetic traces for the benchmarks, on which no code was tuned."""

from itertools import pairwise

import numpy as np

from generator.core.trace import Stroke, Trace
from generator.method.trace_arrays import create_trace_arrays


def generate_trace(
    seed: int, sample_count: int, stroke_count: int = 1, interval_ms: float = 8.0
) -> Trace:
    """Return a smooth curve that fits a pad. `seed` selects a perturbation of one fixed shape."""
    shape_rng, noise_rng = np.random.default_rng(0), np.random.default_rng(seed + 1)
    fractions = np.linspace(0, 1, sample_count)
    phase = 2 * np.pi * (fractions + 0.02 * np.sin(14 * fractions + noise_rng.uniform(0, 6)))

    def generate_coordinates(centre: float, amplitude: float) -> list[float]:
        frequencies = shape_rng.uniform(1, 9, 5)
        offsets = shape_rng.uniform(0, 6, 5) + noise_rng.normal(0, 0.08, 5)
        values = centre + amplitude * np.sin(np.outer(phase, frequencies) + offsets).mean(axis=1)
        return list(map(float, values.round(2)))

    x, y = generate_coordinates(250, 220), generate_coordinates(130, 110)
    t = [interval_ms * index for index in range(sample_count)]
    boundaries = np.linspace(0, sample_count, stroke_count + 1).astype(int)
    strokes: list[Stroke] = [
        {"x": x[start:end], "y": y[start:end], "t": t[start:end]}
        for start, end in pairwise(boundaries)
    ]
    return {"input": "mouse", "synthetic": True, "strokes": strokes}


def fit_trace(trace: Trace, width: float, height: float) -> Trace:
    """Return the positions and times of `trace`, from time 0 and scaled into a pad of that size."""
    arrays = create_trace_arrays(trace)
    scale = 0.8 * min(width / np.ptp(arrays.x), height / np.ptp(arrays.y))
    x = width / 10 + scale * (arrays.x - arrays.x.min())
    y = height / 10 + scale * (arrays.y - arrays.y.min())
    t = arrays.t - arrays.t[0]
    strokes: list[Stroke] = [
        {"x": x[start:end].tolist(), "y": y[start:end].tolist(), "t": t[start:end].tolist()}
        for start, end in arrays.spans
    ]
    return {"input": trace["input"], "strokes": strokes}
