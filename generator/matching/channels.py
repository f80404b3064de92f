"""Selection of the optional channels of traces: pressure and pen angles."""

from collections.abc import Collection, Sequence
from typing import cast

from generator.core.trace import Stroke, Trace, has_varying_pressure

ANGLE_CHANNELS = ("altitude", "azimuth")
OPTIONAL_CHANNELS = ("pressure", *ANGLE_CHANNELS)


def find_measured_channels(trace: Trace) -> set[str]:
    """Return the `OPTIONAL_CHANNELS` that every stroke of `trace` has and a sensor measured.

    Hardware without a sensor reports at most two pressure values, a constant altitude and an
    azimuth of 0.
    """
    strokes = trace["strokes"]
    present = {name for name in OPTIONAL_CHANNELS if all(name in stroke for stroke in strokes)}
    measured = set()
    if "pressure" in present and has_varying_pressure(strokes):
        measured.add("pressure")
    if present.issuperset(ANGLE_CHANNELS) and (
        any(any(stroke["azimuth"]) for stroke in strokes)
        or len({value for stroke in strokes for value in stroke["altitude"]}) > 1
    ):
        measured.update(ANGLE_CHANNELS)
    return measured


def remove_channels(trace: Trace, names: Collection[str]) -> Trace:
    """Return a shallow copy of `trace` without the channels in `names`, such as `["pressure"]`.

    Every matcher, including a caller's own, then treats the trace as if it never had them.
    """
    strokes = [
        cast(Stroke, {name: values for name, values in stroke.items() if name not in names})
        for stroke in trace["strokes"]
    ]
    return {**trace, "strokes": strokes}


def remove_unshared_channels(traces: Sequence[Trace]) -> list[Trace]:
    """Return `traces` with only the optional channels that were measured in all of them."""
    shared = set(OPTIONAL_CHANNELS).intersection(*map(find_measured_channels, traces))
    return [remove_channels(trace, set(OPTIONAL_CHANNELS) - shared) for trace in traces]
