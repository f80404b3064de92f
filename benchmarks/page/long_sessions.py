"""Checks that the page neither slows down during a long stroke nor grows over many redraws."""

import json
from collections import Counter
from collections.abc import Iterator
from statistics import mean
from typing import Any

import numpy as np

from benchmarks.timing import BenchmarkResult
from generator.core.trace import MAX_SAMPLES
from tests.support.page.pad_actions import press_button


def measure_drawing(driver: Any) -> Iterator[BenchmarkResult]:
    driver.page.evaluate("samples => dispatchStroke('a', samples)", MAX_SAMPLES)
    durations = driver.page.evaluate("() => timings.pointerMoves")
    start_us, end_us = 1000 * mean(durations[:4000]), 1000 * mean(durations[-4000:])
    measured = f"{start_us:.0f} µs at the start, {end_us:.0f} µs at the end"
    description = f"Drawing one sample of a {MAX_SAMPLES:,}-sample stroke"
    yield BenchmarkResult(
        description, "the same at both ends (within 25%)", measured, end_us <= 1.25 * start_us
    )


def measure_memory_growth(driver: Any) -> Iterator[BenchmarkResult]:
    def redraw_and_measure(redraw_count: int) -> dict[str, float]:
        for phase in range(redraw_count):
            # The history is unlimited, so each redraw replaces the last one in it.
            press_button(driver, "undo")
            driver.page.evaluate("phase => dispatchStroke('b', 90, phase)", phase)
            if phase % 5 == 4:
                driver.wait_until_idle()
        driver.page.evaluate("() => { timings.pointerMoves = []; timings.paints = []; }")
        sizes = _measure_heap_by_type(driver)
        return {
            "bytes of objects and DOM": sizes.total() - sizes["code"],
            "bytes of code compiled by V8": sizes["code"],
            "DOM nodes": driver.devtools.send("Memory.getDOMCounters")["nodes"],
        }

    driver.page.evaluate("() => dispatchStroke('a', 90).then(() => dispatchStroke('b', 90))")
    before, after = redraw_and_measure(40), redraw_and_measure(200)
    for name, size in before.items():
        measured = f"{size:,} to {after[name]:,}"
        is_target_met = after[name] <= 1.05 * size
        yield BenchmarkResult(
            f"Over 200 redraws, {name}", "no growth (within 5%)", measured, is_target_met
        )


def _measure_heap_by_type(driver: Any) -> Counter[str]:
    """Return the heap size in bytes by node type, after a full garbage collection."""
    chunks: list[str] = []
    driver.devtools.on(
        "HeapProfiler.addHeapSnapshotChunk", lambda event: chunks.append(event["chunk"])
    )
    driver.devtools.send("HeapProfiler.collectGarbage")
    driver.devtools.send("HeapProfiler.takeHeapSnapshot")
    snapshot = json.loads("".join(chunks))
    meta = snapshot["snapshot"]["meta"]
    fields = meta["node_fields"]
    sizes: Counter[str] = Counter()
    for node in np.reshape(snapshot["nodes"], (-1, len(fields))).tolist():
        sizes[meta["node_types"][0][node[fields.index("type")]]] += node[fields.index("self_size")]
    return sizes
