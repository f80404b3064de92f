"""The model corpus's alphabet: characters of one stroke, and items spelt from them."""

from itertools import permutations

import numpy as np

from generator.synthesis.lognormal import Plan, create_plan
from generator.synthesis.variation import scale_duration

#: The height of a tall character, in pixels.
CHARACTER_HEIGHT = 80.0

# y up from the baseline. Rows are target x, target y, arc angle in degrees, interval in ms.
ALPHABET = {
    "2": create_plan((0, 60), (45, 62, -170, 110), (-4, -4, -30, 110), (55, 2, -30, 100)),
    "3": create_plan(
        (2, 70), (42, 66, -120, 90), (10, 38, -70, 80), (48, 20, -110, 90), (0, 6, -130, 100)
    ),
    "6": create_plan((42, 80), (0, 14, 70, 120), (48, 18, 170, 100), (4, 18, 170, 100)),
    "8": create_plan(
        (42, 72), (2, 64, 150, 90), (44, 12, -20, 100), (0, 12, -170, 90), (44, 72, 10, 110)
    ),
    "a": create_plan(
        (42, 46), (0, 2, 150, 110), (46, 54, 70, 90), (42, -4, 20, 90), (64, 12, 70, 70)
    ),
    "g": create_plan(
        (40, 48),
        (0, 8, 150, 100),
        (46, 56, 70, 90),
        (28, -40, -40, 110),
        (6, -20, -150, 70),
        (60, 14, -20, 90),
    ),
    "h": create_plan(
        (0, 20),
        (30, 90, 70, 100),
        (10, -8, 50, 110),
        (46, 48, -70, 90),
        (46, -4, 10, 80),
        (66, 12, 70, 70),
    ),
    "w": create_plan(
        (0, 52), (12, -6, 40, 90), (34, 48, 30, 80), (46, -6, 40, 80), (66, 54, 70, 100)
    ),
}


SPELLINGS = [*permutations(ALPHABET, 2), *permutations(ALPHABET, 3)]


def generate_items(count: int, duration: float, rng: np.random.Generator) -> list[list[Plan]]:
    """Return `count` distinct items of two or three characters, each drawn in `duration` ms."""
    if count > len(SPELLINGS):
        raise ValueError(f"items must be at most {len(SPELLINGS)}, got {count}")
    return [
        _create_item(SPELLINGS[index], duration)
        for index in rng.permutation(len(SPELLINGS))[:count]
    ]


def _create_item(spelling: tuple[str, ...], duration: float) -> list[Plan]:
    plans = [ALPHABET[name] for name in spelling]
    factor = duration / sum(plan.duration for plan in plans)
    return [scale_duration(plan, factor) for plan in plans]
