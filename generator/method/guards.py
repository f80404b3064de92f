"""Step 9: the two cases in which a requested weight is overridden."""

from collections.abc import Collection

from generator.core.settings import Settings
from generator.core.trace import Trace, has_varying_pressure
from generator.method.report import Adjustment


def has_pen_pressure(trace: Trace) -> bool:
    """Return whether `trace` comes from a pen that measured pressure."""
    return trace["input"] == "pen" and has_varying_pressure(trace["strokes"])


def apply_weight_guards(
    settings: Settings, traces: Collection[Trace]
) -> tuple[Settings, list[Adjustment]]:
    """Return the settings to apply to `traces`, and the code of each adjustment."""
    applied = settings.copy()
    adjustments: list[Adjustment] = []
    if applied["pressure"] > 0 and not _has_comparable_pressure(traces):
        applied["pressure"] = 0
        adjustments.append("pressure-unsupported")
    if applied["direction"] == applied["speed"] == applied["pressure"] == 0:
        applied["direction"] = 1
        adjustments.append("no-varying-weight")
    return applied, adjustments


def _has_comparable_pressure(traces: Collection[Trace]) -> bool:
    """Return whether all `traces` have pen pressure, with its range known in all or in none."""
    scales = {trace.get("uncalibrated_pressure", False) for trace in traces}
    return len(scales) == 1 and all(map(has_pen_pressure, traces))
