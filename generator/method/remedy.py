"""The remedy: a change of settings that removes the `time-floor` caution."""

from collections.abc import Sequence
from typing import cast

from generator.core.settings import SettingChanges, Settings, merge_settings
from generator.method.allocation import count_spare_points
from generator.method.constants import REMEDY_POINT_COUNTS
from generator.method.prepare import normalize_timestamps, prepare_normalized_trace
from generator.method.probe import create_probe
from generator.method.trace_arrays import TraceArrays


def find_time_floor_remedy(
    traces: Sequence[TraceArrays], settings: Settings
) -> SettingChanges | None:
    """Return the smallest change of `settings` that removes `time-floor`, or None if none does."""
    stroke_count = max(len(trace.counts) for trace in traces)
    reductions: list[SettingChanges] = [
        {"resampling": "arc", "points": points}
        for points in REMEDY_POINT_COUNTS
        if points <= settings["points"] and count_spare_points(points, stroke_count) > 0
    ]
    spread_settings = merge_settings(settings, {"duplicate_times": "spread"})
    captured = [normalize_timestamps(trace, spread_settings) for trace in traces]
    for reduction in (SettingChanges(), *reductions):
        candidate = merge_settings(spread_settings, reduction)
        if candidate != settings and _is_within_clamp_limit(captured, candidate):
            changes = dict(item for item in candidate.items() if item not in settings.items())
            return cast(SettingChanges, changes)
    return None


def _is_within_clamp_limit(captured: Sequence[TraceArrays], settings: Settings) -> bool:
    a = prepare_normalized_trace(captured[0], settings)
    return not (
        a.channels.exceeds_clamp_limit
        or create_probe(a, settings).exceeds_clamp_limit
        or any(
            prepare_normalized_trace(trace, settings).channels.exceeds_clamp_limit
            for trace in captured[1:]
        )
    )
