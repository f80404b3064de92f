"""A synthetic corpus laid out like the stability study's: writers, items and five conditions."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.trace import Input, Stroke, Trace
from generator.synthesis.characters import CHARACTER_HEIGHT, generate_items
from generator.synthesis.lognormal import Plan
from generator.synthesis.tablet import Tablet, compute_force, round_values
from generator.synthesis.variation import Variation, perturb_plan, scale_duration

TABLETS = {
    "Model tablet 1": Tablet(rate=100, resolution=0.25, pressure_exponent=1.0),
    "Model tablet 2": Tablet(rate=120, resolution=0.1, pressure_exponent=0.6),
    "Model tablet 3": Tablet(rate=80, resolution=0.5, pressure_exponent=1.6),
}
CONDITIONS: tuple[tuple[str, Input], ...] = (
    ("Model tablet 1", "pen"),
    ("Model tablet 2", "pen"),
    ("Model tablet 3", "pen"),
    ("Model tablet 2", "touch"),
    ("Model tablet 3", "touch"),
)
#: Durations are scaled to give `samples` points at this sample rate.
NOMINAL_RATE_HZ = 100
MIN_SAMPLES = 30

WRITER_VARIATION = Variation(
    target_position=0.09, drift=0.08, final_length=0.16, arc_angle=0.35, interval=0.16, tempo=0.08
)
#: A writer's systematic variation for one combination of device and input type.
CONDITION_VARIATION = Variation(
    target_position=0.04, drift=0.04, final_length=0.04, arc_angle=0.12, interval=0.07, tempo=0.04
)
REPETITION_VARIATION: dict[Input, Variation] = {
    "pen": Variation(
        target_position=0.04,
        drift=0.04,
        final_length=0.04,
        arc_angle=0.12,
        interval=0.07,
        tempo=0.05,
    ),
    "touch": Variation(
        target_position=0.06,
        drift=0.06,
        final_length=0.06,
        arc_angle=0.18,
        interval=0.1,
        tempo=0.07,
    ),
}

#: Pixels between one character's right edge and the next one's left.
CHARACTER_GAP = 0.8 * CHARACTER_HEIGHT
#: The pen-up time between characters.
PEN_UP_MS = 180.0
#: Where the first character's left edge meets the baseline, in pixels with y down.
MARGIN, BASELINE = 40.0, 160.0


@dataclass(frozen=True)
class WriterStyle:
    """The parameters of a writer that are the same for every item."""

    size: float
    slant: float
    duration_factor: float
    mean_force: float
    altitude: float
    azimuth: float


def generate_model_corpus(
    writers: int = 8, items: int = 3, repetitions: int = 6, samples: int = 100, seed: int = 0
) -> list[Trace]:
    """Generate synthetic traces for every writer, item, condition and repetition.

    Args:
        writers: The number of writers.
        items: The number of items, at most 392.
        repetitions: The number of traces per writer, item and condition.
        samples: The approximate number of samples per trace, at least `MIN_SAMPLES`.
        seed: The random seed. With the same seed, a larger corpus contains a smaller one.

    Returns:
        `writers * items * 5 * repetitions` traces.

    Raises:
        ValueError: `items` or `samples` is out of range.
    """
    if samples < MIN_SAMPLES:
        raise ValueError(f"samples must be at least {MIN_SAMPLES}, got {samples}")
    duration = 1000 * samples / NOMINAL_RATE_HZ
    item_plans = generate_items(items, duration, _create_rng(seed))
    traces: list[Trace] = []
    for writer, item in product(range(writers), range(items)):
        style = _generate_writer_style(_create_rng(seed, writer))
        writer_rng = _create_rng(seed, writer, item)
        writer_plans = [
            perturb_plan(scale_duration(plan, style.duration_factor), WRITER_VARIATION, writer_rng)
            for plan in item_plans[item]
        ]
        for condition, (device, input_type) in enumerate(CONDITIONS):
            rng = _create_rng(seed, writer, item, condition)
            condition_plans = [
                perturb_plan(plan, CONDITION_VARIATION, rng) for plan in writer_plans
            ]
            traces.extend(
                {
                    "writer": f"Model writer {writer + 1}",
                    "item": f"Model item {item + 1}",
                    "repetition": repetition + 1,
                    "device": device,
                    "input": input_type,
                    "synthetic": True,
                    "strokes": _generate_strokes(
                        condition_plans, style, TABLETS[device], input_type, rng
                    ),
                }
                for repetition in range(repetitions)
            )
    return traces


def _create_rng(seed: int, *key: int) -> np.random.Generator:
    """Return the generator for `key`. Its output is independent of the corpus size."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


def _generate_writer_style(rng: np.random.Generator) -> WriterStyle:
    return WriterStyle(
        size=rng.uniform(0.8, 1.2),
        slant=rng.uniform(-0.1, 0.45),
        duration_factor=rng.uniform(0.85, 1.15),
        mean_force=rng.uniform(0.35, 0.65),
        altitude=rng.uniform(0.7, 1.2),
        azimuth=rng.uniform(0.4, 1.3),
    )


def _generate_strokes(
    characters: list[Plan],
    style: WriterStyle,
    tablet: Tablet,
    input_type: Input,
    rng: np.random.Generator,
) -> list[Stroke]:
    strokes = []
    left, start = MARGIN, 0.0
    for character in characters:
        plan = perturb_plan(character, REPETITION_VARIATION[input_type], rng)
        times = tablet.get_sample_times(plan.duration)
        upright = plan.compute_positions(times)
        path = style.size * (upright + style.slant * upright.imag)
        path += complex(left - path.real.min(), -BASELINE)
        if input_type == "pen":
            force = compute_force(path, times, style.mean_force * rng.uniform(0.9, 1.1))
            stroke = tablet.record_stroke(path, start + times, force)
            _add_pen_angles(stroke, upright.real, style, rng)
        else:
            stroke = tablet.record_stroke(path, start + times)
        strokes.append(stroke)
        left = path.real.max() + CHARACTER_GAP * style.size * rng.uniform(0.9, 1.1)
        start += times[-1] + PEN_UP_MS * rng.uniform(0.7, 1.3)
    return strokes


def _add_pen_angles(
    stroke: Stroke, x: FloatArray, style: WriterStyle, rng: np.random.Generator
) -> None:
    """Add altitude and azimuth to `stroke`. Both increase with `x`, as the pen pivots."""
    offset = (x - x.mean()) / CHARACTER_HEIGHT + rng.uniform(-0.2, 0.2)
    stroke["altitude"] = round_values(style.altitude + 0.1 * offset, 3)
    stroke["azimuth"] = round_values(style.azimuth + 0.15 * offset, 3)
