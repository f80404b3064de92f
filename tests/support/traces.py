"""Synthetic traces shared by many tests."""

import json
import math
from pathlib import Path

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "vectors.json").read_text())
VECTOR_TRACES = VECTORS["traces"]


def make_trace_file(*traces, **settings):
    return {"format": "unrepeatable", "version": 1, "traces": list(traces), "settings": settings}


def make_scribble(variant=0, strokes=1, samples=36, size=1.0):
    """Return loops that fit the smallest pad. `variant` changes speed and, slightly, shape."""

    def make_stroke(k):
        fractions = [i / (samples - 1) for i in range(samples)]
        angles = [(4 if strokes == 1 else 2) * math.pi * s + k for s in fractions]
        offsets = [(k + s) / strokes for s in fractions]
        return {
            "x": [
                round(size * (40 + 180 * a + (24 + variant) * math.sin(angle)), 2)
                for a, angle in zip(offsets, angles, strict=True)
            ],
            "y": [round(size * (62 + (42 - 2 * variant) * math.cos(angle)), 2) for angle in angles],
            "t": [
                round(900 * (k * 1.2 + s + 0.07 * math.sin(9 * s + 2 * variant)), 1)
                for s in fractions
            ],
            "pressure": [round(0.5 + 0.3 * math.sin(5 * s + variant), 3) for s in fractions],
        }

    return {"input": "pen", "strokes": [make_stroke(k) for k in range(strokes)]}


def make_straight_line(duration, samples=11, length=200):
    fractions = [i / (samples - 1) for i in range(samples)]
    x, t = [20 + length * s for s in fractions], [duration * s for s in fractions]
    return {"input": "mouse", "strokes": [{"x": x, "y": [60] * samples, "t": t}]}


def add_pause(trace, milliseconds=1500):
    """Return the single-stroke `trace` with a pause inserted at its middle sample."""
    (stroke,) = trace["strokes"]
    half = len(stroke["t"]) // 2
    columns = {name: values[: half + 1] + values[half:] for name, values in stroke.items()}
    columns["t"][half + 1 :] = [t + milliseconds for t in columns["t"][half + 1 :]]
    return trace | {"strokes": [columns]}


DOT = {"input": "mouse", "strokes": [{"x": [50], "y": [50], "t": [0]}]}
