"""Sentences about a report, for the terminal."""

from generator.core import messages
from generator.core.placeholders import format_value, render_placeholders
from generator.method.report import NoPathReason, Report


def format_finding(report: Report) -> str:
    return render_placeholders(messages.FINDINGS[report["finding"]["lead"]], report)


def format_weights(report: Report) -> list[str]:
    """Return each nonzero weight of the weighted score, such as "speed × 2"."""
    weights = {name: report["settings"].get(key) for key, name in messages.CHANNELS.items()}
    return [f"{name} × {format_value(weight)}" for name, weight in weights.items() if weight]


def format_no_path(report: Report, reason: NoPathReason, side: str) -> str:
    """Return why A has no warping path to `side`, which is "b", "probe" or "third"."""
    return render_placeholders(messages.NO_PATH[side][reason], report)
