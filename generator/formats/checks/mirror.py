"""Detection of a trace that is another's mirror image in y."""

from collections.abc import Sequence

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.trace import Trace

_POINT_COUNT = 64
_MIN_EXTENT_FRACTION = 1e-3
#: The correlation, in x and in negated y, that shows a mirror image if most candidates reach it.
_MIN_MAJORITY_CORRELATION = 0.4
#: The correlation that shows one by itself. Among many traces, a lower one occurs by chance.
_MIN_SINGLE_CORRELATION = 0.85


def find_mirror_image(
    candidates: Sequence[Trace], references: Sequence[Trace]
) -> tuple[int, int] | None:
    """Return the indices of a candidate that mirrors its closest reference, and of the reference.

    Traces of different items, such as "v" and "caret", are not compared.
    """
    profiles = np.array([_compute_profile(trace) for trace in references])
    items = np.array([str(trace.get("item", "")) for trace in references])
    matches = []
    for index, trace in enumerate(candidates):
        item = str(trace.get("item", ""))
        (indices,) = np.nonzero((items == item) | (items == "") | (item == ""))
        if len(indices):
            x, y = np.einsum("rap,ap->ar", profiles, _compute_profile(trace))[:, indices]
            closest = np.argmax(x + abs(y))
            matches.append((min(x[closest], -y[closest]), index, int(indices[closest])))
    mirrored = [match for match in matches if match[0] > _MIN_MAJORITY_CORRELATION]
    if mirrored and (
        2 * len(mirrored) > len(matches) or max(mirrored)[0] > _MIN_SINGLE_CORRELATION
    ):
        return max(mirrored)[1:]
    return None


def _compute_profile(trace: Trace) -> FloatArray:
    """Return x and y at equal steps of path length, each with zero mean and unit norm."""
    points = np.hstack([[stroke["x"], stroke["y"]] for stroke in trace["strokes"]])
    lengths = np.append(0, np.hypot(*np.diff(points)).cumsum())
    positions = np.linspace(0, lengths[-1], _POINT_COUNT)
    profile = np.array([np.interp(positions, lengths, axis) for axis in points])
    profile -= profile.mean(axis=1, keepdims=True)
    # An axis with no extent keeps a norm near 0, so that its rounding errors do not correlate.
    norms = np.linalg.norm(profile, axis=1, keepdims=True)
    return np.asarray(profile / np.maximum(norms, _MIN_EXTENT_FRACTION * norms.max() or 1))
