"""Times the page's `compare`: against npm's dynamic-time-warping, and at the input limits."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.signatures import load_signatures
from benchmarks.timing import BenchmarkResult
from benchmarks.traces import generate_trace
from generator.core.settings import DEFAULTS, MAX_POINTS, merge_settings
from generator.core.trace import MAX_SAMPLES, MAX_STROKES, Trace
from generator.method.prepare import prepare_trace
from generator.method.probe import create_probe
from generator.method.standardisation import compute_spreads, standardise_values
from generator.method.trace_arrays import create_trace_arrays

MAX_PAIR_COUNT = 12
MIN_SPEEDUP = 2


def compare_with_baseline(driver: Any) -> Iterator[BenchmarkResult]:
    for name, pairs, point_count in _list_inputs():
        cases = json.dumps([_prepare_case(a, b, point_count) for a, b in pairs])
        result = driver.page.evaluate("cases => timeAgainstBaseline(cases)", cases)
        if result["maxCostDifference"] > 1e-9:
            raise AssertionError(f"{name}: expected both sides to find equal costs, got {result}")
        speedup = result["baselineMs"] / result["pageMs"]
        yield BenchmarkResult(
            f"The page's `compare`, {point_count:,} points, {name}",
            f"{MIN_SPEEDUP}x four alignments by dynamic-time-warping",
            f"{speedup:.1f}x ({result['pageMs']:.2f} vs {result['baselineMs']:.2f} ms)",
            speedup >= MIN_SPEEDUP,
        )


def measure_maximal_input(driver: Any) -> Iterator[BenchmarkResult]:
    for a_strokes, b_strokes in ((MAX_STROKES, MAX_STROKES - 1), (1, 1)):
        pair = [
            generate_trace(1, MAX_SAMPLES, a_strokes),
            generate_trace(2, MAX_SAMPLES, b_strokes),
        ]
        milliseconds = driver.page.evaluate(
            """([pair, points]) => {
              const [a, b] = JSON.parse(pair);
              const start = performance.now();
              unrepeatable.compare(a, b, { points });
              return performance.now() - start;
            }""",
            [json.dumps(pair), MAX_POINTS],
        )
        description = (
            f"In the page, {MAX_SAMPLES:,} samples, {a_strokes} vs {b_strokes} strokes, "
            f"{MAX_POINTS:,} points"
        )
        yield BenchmarkResult(description, "250 ms", f"{milliseconds:.0f} ms", milliseconds <= 250)


def _list_inputs() -> Iterator[tuple[str, list[tuple[Trace, Trace]], int]]:
    """Yield a name, pairs and a point count. Without the corpora, the pairs are synthetic."""
    pairs_by_source = {
        corpus: [(traces[k], traces[k + 1]) for k in (0, 2, 4) for traces in writers]
        for corpus, writers in load_signatures().items()
    } or {
        "synthetic": [
            (generate_trace(seed, 200, 3), generate_trace(seed + 1, 220, 3 + seed % 2))
            for seed in range(2 * MAX_PAIR_COUNT)
        ]
    }
    for source, pairs in pairs_by_source.items():
        for relation, is_equal in (("equal", True), ("unequal", False)):
            selected = [
                (a, b)
                for a, b in pairs
                if min(len(a["strokes"]), len(b["strokes"])) > 1
                and (len(a["strokes"]) == len(b["strokes"])) == is_equal
            ][:MAX_PAIR_COUNT]
            name = f"{len(selected)} {source} multi-stroke pairs with {relation} stroke counts"
            yield name, selected, DEFAULTS["points"]
    single_stroke_pair = generate_trace(1, 300), generate_trace(2, 340)
    for point_count in (DEFAULTS["points"], MAX_POINTS):
        yield "a synthetic one-stroke pair", [single_stroke_pair], point_count


def _prepare_case(a: Trace, b: Trace, point_count: int) -> dict[str, object]:
    """Return the arguments of the page's `compare`, and the baseline's prepared points."""
    settings = merge_settings(DEFAULTS, {"points": point_count})
    prepared_a, prepared_b = (
        prepare_trace(create_trace_arrays(trace), settings) for trace in (a, b)
    )
    spread = compute_spreads(prepared_a.channels, prepared_b.channels)["speed"]
    channels_by_name = {
        "a": prepared_a.channels,
        "b": prepared_b.channels,
        "probe": create_probe(prepared_a, settings),
    }
    points = {
        name: np.c_[
            channels.cos, channels.sin, standardise_values(channels.speed, spread), channels.lift
        ].tolist()
        for name, channels in channels_by_name.items()
    }
    return {"a": a, "b": b, "settings": settings, "points": points}
