"""The entry point of the method: compare traces and return a report."""

from typing import Any

from generator.core.errors import InputError
from generator.core.settings import DEFAULTS, Settings, merge_settings, validate_settings
from generator.core.stroke_length import validate_nonzero_length
from generator.core.trace import Trace
from generator.core.validation import convert_to_builtins, validate_trace
from generator.method.constants import SHAPE_WEIGHTS
from generator.method.cost import Pairing, override_settings
from generator.method.finding import compute_finding
from generator.method.guards import apply_weight_guards, has_pen_pressure
from generator.method.prepare import PreparedTrace, prepare_trace
from generator.method.probe import create_probe
from generator.method.remedy import find_time_floor_remedy
from generator.method.report import Report, TraceSummary
from generator.method.score import score_pairing
from generator.method.standardisation import compute_spreads
from generator.method.timestamps import compute_timing_statistics
from generator.method.trace_arrays import TraceArrays, create_trace_arrays


def compare(a: Trace, b: Trace, third: Trace | None = None, **settings: Any) -> Report:
    """Score `b`, the constant-speed probe and an optional third trace against `a`.

    Args:
        a: The reference trace. Columns may be lists, tuples or NumPy arrays.
        b: The trace to compare with `a`.
        third: Another trace, scored with the spreads of `a` and `b`.
        **settings: Values for any of the keys of `Settings`. The rest take their defaults.

    Returns:
        The report, which contains only JSON types. See `docs/method.md`.

    Raises:
        InputError: A trace or a setting is invalid, or a trace has zero length.

    Example:
        >>> a, b = generator.read("marks.json")[:2]
        >>> score = generator.compare(a, b, window=8)["scores"]["weighted"]["b"]["score"]
    """
    traces = _validate_arguments({"a": a, "b": b} | ({} if third is None else {"third": third}))
    arrays = {
        side: create_comparable_arrays(trace, trace_number)
        for trace_number, (side, trace) in enumerate(traces.items(), 1)
    }
    requested = merge_settings(DEFAULTS, validate_settings(convert_to_builtins(settings)))
    applied, adjustments = apply_weight_guards(requested, traces.values())

    prepared = {side: prepare_trace(arrays[side], applied) for side in traces}
    sides = {side: prepared[side].channels for side in traces}
    sides["probe"] = create_probe(prepared["a"], applied)
    spreads = compute_spreads(sides["a"], sides["b"])
    pairings: dict[str, Pairing] = {
        side: Pairing(sides["a"], sides[side], spreads, applied)
        for side in ("b", "probe", "third")
        if side in sides
    }
    weighted = {side: score_pairing(pairing) for side, pairing in pairings.items()}
    shape = {
        side: score_pairing(override_settings(pairing, SHAPE_WEIGHTS))
        for side, pairing in pairings.items()
    }
    finding = compute_finding(pairings["b"], shape["b"], (arrays["a"], arrays["b"]))
    needs_remedy = any(channels.exceeds_clamp_limit for channels in sides.values())
    return {
        "settings": applied,
        "adjustments": adjustments,
        "finding": {**finding, "sources_differ": _has_different_sources(traces["a"], traces["b"])},
        "traces": {
            side: _summarize_trace(traces[side], arrays[side], prepared[side], applied)
            for side in traces
        },
        "spreads": spreads,
        "remedy": find_time_floor_remedy(list(arrays.values()), applied) if needs_remedy else None,
        "scores": {"weighted": weighted, "shape": shape},
    }


def create_comparable_arrays(trace: Trace, trace_number: int) -> TraceArrays:
    """Return the arrays of a validated `trace`. Raise `InputError` if it has zero length."""
    validate_nonzero_length(trace, trace_number)
    return create_trace_arrays(trace)


def _validate_arguments(arguments: dict[str, Trace]) -> dict[str, Trace]:
    converted = convert_to_builtins(arguments)
    for side, trace in converted.items():
        if not isinstance(trace, dict):
            raise InputError(
                f"{side}: expected one trace, such as generator.read(path)[0], "
                f"got {type(trace).__name__}."
            )
    return {
        side: validate_trace(trace, trace_number)
        for trace_number, (side, trace) in enumerate(converted.items(), 1)
    }


def _has_different_sources(a: Trace, b: Trace) -> bool:
    inputs = {a["input"], b["input"]} - {"unknown"}
    devices = {a.get("device"), b.get("device")} - {None}
    return len(inputs) > 1 or len(devices) > 1


def _summarize_trace(
    trace: Trace, arrays: TraceArrays, prepared: PreparedTrace, settings: Settings
) -> TraceSummary:
    frame, channels = prepared.frame, prepared.channels
    return {
        "samples": len(arrays.x),
        "strokes": len(arrays.counts),
        "requested": settings["points"],
        "allocated": len(channels),
        "input": trace["input"],
        "has_pressure": has_pen_pressure(trace),
        **compute_timing_statistics(arrays),
        "moving": channels.moving_step_count,
        "floored": channels.clamped_step_count,
        "origin": {"x": frame.origin[0], "y": frame.origin[1]},
        "diagonal": frame.diagonal,
        "degrees": frame.degrees,
    }
