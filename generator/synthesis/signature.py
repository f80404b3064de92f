"""The shipped pair: an invented signature, with one plan and two repetitions."""

from typing import TypedDict

import numpy as np

from generator.core.trace import Stroke, Trace
from generator.synthesis.lognormal import create_plan
from generator.synthesis.tablet import Tablet, compute_force
from generator.synthesis.tracing import trace_stroke
from generator.synthesis.variation import Variation, perturb_plan

#: Selected so that the pair has the properties in tests/synthesis/test_signature.py.
SHIPPED_SEED = 1397

# Upright, y up from the baseline.
# Rows are target x, target y, arc angle in degrees, interval in ms.
PLAN = create_plan(
    (14, 82),
    # A looped capital
    (16, 48, 140, 80),
    (76, 116, 100, 120),
    (44, 96, 150, 100),
    (40, -10, -40, 120),
    (-10, 10, -140, 100),
    (78, -8, -55, 110),
    # A small loop, an ascender, two points, a descender, two arches and a small loop
    (114, 36, 70, 75),
    (102, -4, 120, 70),
    (144, 96, 80, 110),
    (134, -8, 70, 110),
    (170, 34, 60, 65),
    (167, -5, 40, 65),
    (195, 32, 60, 60),
    (191, -5, 40, 60),
    (221, 34, 60, 65),
    (220, -64, -25, 105),
    (200, -44, -150, 70),
    (252, 31, -20, 95),
    (247, -6, -30, 60),
    (275, 27, -70, 60),
    (273, -4, 20, 60),
    (307, 28, 70, 65),
    (296, 0, 120, 65),
    # A flourish that swings out and back under the name
    (388, 38, 50, 115),
    (398, -12, -170, 100),
    (104, -38, 16, 250),
)
SLANT = 0.5
TILT = np.radians(4)
#: The plan's origin in pad coordinates, as x + iy with y up.
ORIGIN = 20 - 158j

REPETITION_VARIATION = Variation(
    target_position=0.04, drift=0.06, final_length=0.2, arc_angle=0.1, interval=0.05, tempo=0.12
)
TABLET = Tablet(rate=110, resolution=0.01)
MEAN_FORCE = 0.55

EXTRAS_SEED = 0
#: The extra traces are recorded more coarsely and without pressure, to keep the page small.
EXTRAS_TABLET = Tablet(rate=62.5, resolution=0.1)


class ExampleExtras(TypedDict):
    """The example's traces besides A and B."""

    repeats: list[Trace]
    attempt: Trace
    tracing: Trace


def generate_shipped_pair() -> tuple[Trace, Trace]:
    """Return traces A and B, two synthetic repetitions of one signature. Deterministic."""
    rng = np.random.default_rng(SHIPPED_SEED)
    a, b = (_create_trace(_perform_plan(TABLET, rng)) for _ in range(2))
    a["label"], b["label"] = "A", "B"
    return a, b


def generate_example_extras() -> ExampleExtras:
    """Return four more synthetic repetitions, and a tracing of A. Deterministic."""
    rng = np.random.default_rng(EXTRAS_SEED)
    strokes = [_perform_plan(EXTRAS_TABLET, rng) for _ in range(4)]
    for stroke in strokes:
        del stroke["pressure"]
    *repeats, attempt = map(_create_trace, strokes)
    tracing = trace_stroke(generate_shipped_pair()[0]["strokes"][0], EXTRAS_TABLET, rng)
    return {"repeats": repeats, "attempt": attempt, "tracing": _create_trace(tracing)}


def _perform_plan(tablet: Tablet, rng: np.random.Generator) -> Stroke:
    plan = perturb_plan(PLAN, REPETITION_VARIATION, rng)
    times = tablet.get_sample_times(plan.duration)
    upright = plan.compute_positions(times)
    path = ORIGIN + (upright + SLANT * upright.imag) * np.exp(1j * TILT)
    return tablet.record_stroke(path, times, compute_force(path, times, MEAN_FORCE))


def _create_trace(stroke: Stroke) -> Trace:
    return {"input": "pen", "synthetic": True, "strokes": [stroke]}
