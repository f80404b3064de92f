"""Values computed at build time: the example pair's results, and the numbers in the ledger."""

import json
import math
from dataclasses import dataclass
from itertools import product
from typing import Any, cast

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.placeholders import format_value
from generator.core.settings import (
    DEFAULTS,
    MULTIVERSE,
    SETTINGS,
    WINDOWS,
    SettingChanges,
    Settings,
    merge_settings,
)
from generator.core.trace import MAX_SAMPLES, Trace, TraceFile
from generator.method.compare import compare
from generator.method.constants import SHAPE_WEIGHTS
from generator.method.cost import Pairing
from generator.method.guards import apply_weight_guards
from generator.method.prepare import prepare_trace
from generator.method.probe import create_probe
from generator.method.report import Report
from generator.method.score import score_pairing
from generator.method.standardisation import compute_spreads
from generator.method.trace_arrays import create_trace_arrays
from generator.output.svg import InkLayer, render_ink_svg
from generator.synthesis.fixtures import FRAME_MS, create_coarse_clock_pair, create_fixture_traces

#: The two short series that the recurrence figure aligns.
TOY_SERIES = {"a": [1, 4, 6, 2, 1], "b": [1, 1, 3, 6, 2]}

#: The trace keys that are published in the page. `writer` and `device` are omitted for privacy.
_PUBLIC_KEYS = ("input", "strokes", "synthetic", "credit", "uncalibrated_pressure")


@dataclass(frozen=True)
class ExampleResults:
    """The example pair as published, and its results under the page's initial settings."""

    traces: list[Trace]
    initial_settings: Settings
    report: Report
    #: The values for placeholders: the report's keys, `windows` and `page`.
    binding_context: dict[str, Any]


def precompute_example(pair: TraceFile) -> ExampleResults:
    """Anonymize and score the two traces of `pair`, under its settings merged over the defaults.

    Raises:
        InputError: If a trace cannot be compared or a setting is invalid.
    """
    a, b = traces = [_anonymize_trace(trace) for trace in pair["traces"]]
    settings = merge_settings(DEFAULTS, pair["settings"])
    report = compare(a, b, **settings)
    scores_by_window = {
        format_value(window): compare(a, b, None, **merge_settings(settings, {"window": window}))[
            "scores"
        ]
        for window in WINDOWS
    }
    # The initial value of `getPageContext` in js/analysis/page-context.js.
    page_context = {
        "source": "example",
        "pads": "example",
        "stage": "scored",
        "tracing": "blank",
        "repeat": "blank",
        "attempt": "blank",
        "repeat_count": 0,
        "unfinished": None,
        "may_be_unfinished": None,
        "labels": {"a": "", "b": ""},
        "coalesced": {"a": "unknown", "b": "unknown"},
    }
    binding_context = {**report, "windows": scores_by_window, "page": page_context}
    binding_context["choices"] = {"settings_are_default": settings == DEFAULTS}
    return ExampleResults(traces, settings, report, binding_context)


def render_example_svgs(traces: list[Trace], titles: dict[str, str]) -> dict[str, str]:
    """Return an SVG of each of the two `traces`, keyed by `a` and `b` as `titles` is."""
    return {
        side: render_ink_svg([InkLayer(trace["strokes"])], titles[side])
        for side, trace in zip("ab", traces, strict=True)
    }


def compute_ledger_values() -> dict[str, Any]:
    """Return the numbers that the ledger quotes. They come from fixtures, not from the example."""
    fine, coarse = create_coarse_clock_pair()
    fixtures = create_fixture_traces()
    steady, late, frames = fixtures["steady"], fixtures["late"], fixtures["frames"]
    cell_count = MAX_SAMPLES**2
    return {
        "frame_ms": FRAME_MS,
        "coarse_clock": {
            rule: _get_weighted_score(compare(fine, coarse, duplicate_times=rule))
            for rule in ("spread", "keep")
        },
        "unlimited": {
            "strokes": MAX_SAMPLES // 2,
            "cells": cell_count,
            "gigabytes": 2 * 8 * cell_count / 1e9,
        },
        "steady_pair": _get_weighted_score(compare(steady, late)),
        "steady_gap_ms": late["strokes"][0]["t"][-1] - steady["strokes"][0]["t"][-1],
        "forced_zeros": len(list_forced_zero_weights()),
        "probe": {
            "pair_divisor": _get_weighted_score(compare(frames, fixtures["frames-later"]), "probe"),
            "own_divisor": _score_probe_with_own_divisor(frames),
        },
        "universes": math.prod(map(len, MULTIVERSE.values())),
    }


def list_forced_zero_weights() -> list[SettingChanges]:
    """Return each combination of channel weights that has `speed` 0 and triggers no guard."""
    options = product(*(SETTINGS[channel].options for channel in SHAPE_WEIGHTS))
    combinations = (
        cast(SettingChanges, dict(zip(SHAPE_WEIGHTS, weights, strict=True))) for weights in options
    )
    pen_traces = [create_fixture_traces()["loop"]]
    return [
        weights
        for weights in combinations
        if weights["speed"] == 0
        and not apply_weight_guards(merge_settings(DEFAULTS, weights), pen_traces)[1]
    ]


def load_site_data(name: str) -> Any:
    """Return the parsed content of `site_src/data/{name}.json`."""
    return json.loads((SITE_SOURCE_DIRECTORY / "data" / f"{name}.json").read_text(encoding="utf-8"))


def _anonymize_trace(trace: Trace) -> Trace:
    values = dict(trace)
    public = {key: values[key] for key in _PUBLIC_KEYS if key in values}
    # Some formats store wall-clock times, which would reveal when the trace was recorded.
    start_time = trace["strokes"][0]["t"][0]
    public["strokes"] = [
        stroke | {"t": [time - start_time for time in stroke["t"]]} for stroke in trace["strokes"]
    ]
    return cast(Trace, public)


def _get_weighted_score(report: Report, side: str = "b") -> float | None:
    return report["scores"]["weighted"][side]["score"]


def _score_probe_with_own_divisor(trace: Trace) -> float | None:
    """Score `trace` against its probe, standardised by their spreads instead of the pair's."""
    prepared = prepare_trace(create_trace_arrays(trace), DEFAULTS)
    probe = create_probe(prepared, DEFAULTS)
    spreads = compute_spreads(prepared.channels, probe)
    return score_pairing(Pairing(prepared.channels, probe, spreads, DEFAULTS))["score"]
