"""Seeded (traces, settings) cases, weighted towards edge cases."""

import math
import random

from generator.core.settings import SETTINGS

#: Batches let test processes share the sweep, and make a failure quick to rerun.
BATCH_COUNT = 8
BATCH_SIZE = 256


def generate_cases(batch_index):
    return [
        generate_case(seed)
        for seed in range(batch_index * BATCH_SIZE, (batch_index + 1) * BATCH_SIZE)
    ]


def generate_case(seed):
    rng = random.Random(seed)
    layout = _generate_layout(rng)
    distortions = rng.sample(DISTORTIONS, rng.choice((0, 1, 1, 2, 2, 3)))
    a = _generate_trace(rng, layout, distortions)
    others = [
        _generate_counterpart(rng, a, layout, distortions)
        for _ in range(2 if rng.random() < 0.15 else 1)
    ]
    return [a, *others], _generate_settings(rng)


def generate_motion_case(seed):
    """Return (references, questioned), with 2 to 6 references."""
    rng = random.Random(seed)
    layout = _generate_layout(rng)[:9]
    distortions = rng.sample(DISTORTIONS, rng.choice((0, 1, 1, 2, 2, 3)))
    first = _generate_trace(rng, layout, distortions)
    *others, questioned = (
        _generate_counterpart(rng, first, layout, distortions)
        for _ in range(rng.choice((2, 2, 2, 3, 6)))
    )
    return [first, *others], questioned


def _generate_settings(rng):
    settings = {
        name: rng.choice(setting.options)
        for name, setting in SETTINGS.items()
        if rng.random() < 0.5
    }
    is_large = rng.random() < 0.02
    settings["points"] = rng.randint(129, 1024) if is_large else rng.choice((16, 17, 24, 33, 128))
    if rng.random() < 0.2:
        settings["window"] = rng.choice((0, 0, 1, 2, 3, 1024))
    return settings


def _generate_layout(rng):
    """Return the path function and sample count of each stroke."""
    strokes, samples = rng.choices(
        [(1, 30), (1, 3), (2, 20), (3, 12), (9, 4), (40, 3), (2, 800), (512, 3)],
        [40, 5, 20, 20, 10, 3, 1.5, 0.3],
    )[0]
    path = rng.choices([_create_curve, _create_line, _create_staircase], [6, 2, 2])[0]
    return [(path(rng), rng.randint(samples // 2 + 1, samples * 3 // 2)) for _ in range(strokes)]


def _create_curve(rng):
    p, q, phase, left = (rng.uniform(2, 14) for _ in range(4))
    return lambda s: (9 * left + 150 * s + 30 * math.sin(p * s), 40 * math.cos(q * s + phase))


def _create_line(rng):
    dx, dy = rng.choice(((120, 0), (0, -60), (90, 120), (-64, 64)))
    return lambda s: (10 + dx * s, 20 + dy * s)


def _create_staircase(rng):
    """Return a path of equal sides at right angles, which produces many exact ties."""
    stairs = rng.randint(1, 6)

    def get_position(s):
        stair, progress = divmod(2 * stairs * s, 2)
        return 24 * (stair + min(progress, 1)), 24 * (stair + max(progress - 1, 0))

    return get_position


def _generate_counterpart(rng, a, layout, distortions):
    kind = rng.choices(["repeat", "copy", "unrelated", "missing-stroke"], [12, 2, 3, 2])[0]
    if kind == "copy":
        return a
    if kind == "unrelated":
        return _generate_trace(rng, _generate_layout(rng), rng.sample(DISTORTIONS, 1))
    kept_layout = layout[:-1] if kind == "missing-stroke" and len(layout) > 1 else layout
    return _generate_trace(
        rng, [(path, count + rng.randint(0, 2)) for path, count in kept_layout], distortions
    )


def _generate_trace(rng, layout, distortions):
    time_warp, noise = rng.choice((0, 0.001, 0.08)), rng.choice((0, 0, 0.7))
    duration, pressure_amplitude = rng.choice((600, 600, 630, 1500)), rng.choice((0.003, 0.3, 0.3))
    strokes = []
    for k, (path, count) in enumerate(layout):
        fractions = [i / (count - 1) for i in range(count)]
        stroke = {
            "x": [path(s)[0] + rng.gauss(0, noise) for s in fractions],
            "y": [path(s)[1] + rng.gauss(0, noise) for s in fractions],
            "t": [
                duration * (1.3 * k + s + time_warp * math.sin(9 * s + count)) for s in fractions
            ],
            "pressure": [0.5 + pressure_amplitude * math.sin(5 * s + count) for s in fractions],
        }
        for distortion in sorted(distortions, key=DISTORTIONS.index):
            stroke |= distortion(rng, stroke, k)
        strokes.append(stroke)
    if rng.random() < 0.1:
        strokes = [{column: stroke[column] for column in "xyt"} for stroke in strokes]
    source = rng.choices(["pen", "touch", "mouse", "unknown"], [12, 1, 1, 1])[0]
    return {"input": source, "strokes": strokes}


def _map_columns(stroke, columns, transform):
    return {column: [transform(value) for value in stroke[column]] for column in columns}


def _round_coordinates(rng, stroke, k):
    return _map_columns(stroke, "xy", round)


def _collapse_to_dot(rng, stroke, k):
    """Skip the first stroke, so that the trace keeps a non-zero length."""
    if k == 0 or rng.random() < 0.5:
        return {}
    dot = {column: values[: rng.choice((1, 1, 3))] for column, values in stroke.items()}
    count = min(map(len, dot.values()))
    dot = {column: values[:count] for column, values in dot.items()}
    return dot | {"x": dot["x"][:1] * count, "y": dot["y"][:1] * count}


def _insert_pause(rng, stroke, k):
    index, count, pause = (
        rng.randrange(len(stroke["x"])),
        rng.randint(1, 9),
        rng.choice((0, 0.4, 90)),
    )
    held = {column: v[:index] + [v[index]] * count + v[index:] for column, v in stroke.items()}
    times = [t + pause * min(max(i - index, 0), count) for i, t in enumerate(held["t"])]
    return held | {"t": times}


def _insert_speed_spike(rng, stroke, k):
    index = rng.randrange(len(stroke["t"]))
    return {
        "t": [
            t - (0.95 * (t - stroke["t"][index]) if 0 < i - index < 3 else 0)
            for i, t in enumerate(stroke["t"])
        ]
    }


def _compress_timestamps(rng, stroke, k):
    return _map_columns(stroke, "t", lambda t: t / 20)


def _quantize_timestamps(rng, stroke, k):
    tick = rng.choice((1, 50 / 3, 100))
    return _map_columns(stroke, "t", lambda t: t // tick * tick)


def _batch_timestamps(rng, stroke, k):
    gap = rng.choice((0.1, 0.5, 1 - 1e-6, 1))
    return {"t": [stroke["t"][i - i % 4] + gap * (i % 4) for i in range(len(stroke["t"]))]}


def _make_timestamps_nonmonotonic(rng, stroke, k):
    return _map_columns(stroke, "t", lambda t: t - rng.choice((0, 0, 0, 70)))


def _make_timestamps_constant(rng, stroke, k):
    return _map_columns(stroke, "t", lambda t: 5)


def _add_epoch_offset(rng, stroke, k):
    return _map_columns(stroke, "t", lambda t: t + 1.7e12)


def _flatten_pressure(rng, stroke, k):
    return {"pressure": [0.1, 0.3, *[0.5] * len(stroke["x"])][: len(stroke["x"])]}


def _scale_down(rng, stroke, k):
    return _map_columns(stroke, "xy", lambda value: value * 1e-12)


def _scale_up(rng, stroke, k):
    return _map_columns(stroke, "xy", lambda value: value * 1e12)


def _translate_far_from_origin(rng, stroke, k):
    return _map_columns(stroke, "xy", lambda value: value - 1e9)


#: Each returns the columns that it changes. They are applied in this order.
DISTORTIONS = [
    _round_coordinates,
    _collapse_to_dot,
    _insert_pause,
    _insert_speed_spike,
    _compress_timestamps,
    _quantize_timestamps,
    _batch_timestamps,
    _make_timestamps_nonmonotonic,
    _make_timestamps_constant,
    _add_epoch_offset,
    _flatten_pressure,
    _scale_up,
    _translate_far_from_origin,
    _scale_down,
]
