"""Times the page's response to drawing and to changed settings."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.signatures import load_signatures
from benchmarks.timing import BenchmarkResult
from benchmarks.traces import fit_trace, generate_trace
from generator.core.trace import Trace
from tests.support.page.pad_actions import press_button

SETTING_CHANGES = (("window", 8), ("speed", 2), ("window", "none"), ("speed", 1))
REFERENCE_LABELS = ("A", "B", "repeat", "repeat", "repeat")
MOTION_SCORE_SELECTOR = '[data-say="motion.attempt.role"]'


def measure_paint_latency(driver: Any) -> Iterator[BenchmarkResult]:
    get_last_paint = "() => timings.paints.at(-1)"
    _redraw_pad(driver, "a", generate_trace(0, 100))
    paints = [
        _redraw_pad(driver, "b", generate_trace(seed, 100)).page.evaluate(get_last_paint)
        for seed in range(1, 6)
    ]
    yield _summarize_latencies("From a pen lift to paint", paints, 16)
    paints = [
        _change_setting(driver, *change).page.evaluate(get_last_paint)
        for change in SETTING_CHANGES * 2
    ]
    yield _summarize_latencies("From a changed setting to paint", paints, 16)


def measure_motion_latency(driver: Any) -> Iterator[BenchmarkResult]:
    _open_references(driver, _generate_long_traces())
    driver.page.evaluate("selector => timeTextUpdates(selector)", MOTION_SCORE_SELECTOR)
    latencies = []
    for seed in range(6, 13):
        # The score resamples to a fixed rate, so fewer samples only make the drawing quicker.
        _redraw_pad(driver, "attempt", generate_trace(seed, 101, interval_ms=50))
        latencies.append(driver.page.evaluate("() => timings.textUpdate"))
    description = "From a pen lift to the paint of the motion score, five references of 5 s"
    yield _summarize_latencies(description, latencies, 30)


def count_long_tasks(driver: Any) -> Iterator[BenchmarkResult]:
    inputs = {"synthetic traces of 5 s": _generate_long_traces()} | {
        f"{corpus} signatures": next(traces for traces in writers if len(traces[0]["strokes"]) > 2)
        for corpus, writers in load_signatures().items()
    }
    for name, traces in inputs.items():
        _open_references(driver, traces)
        driver.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        driver.focus_pad("attempt")
        driver.page.wait_for_timeout(500)
        driver.page.evaluate("() => timings.longTasks.length = 0")
        for trace in traces[-2:]:
            _redraw_pad(driver, "attempt", trace)
        yield _take_long_tasks(driver, f"drawing and scoring an attempt, {name}")
        for pad in ("forgery", "b"):
            _redraw_pad(driver, pad, traces[-1])
        for change in SETTING_CHANGES:
            _change_setting(driver, *change)
        yield _take_long_tasks(driver, f"drawing a tracing and B, and changing settings, {name}")
        driver.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _take_long_tasks(driver: Any, activity: str) -> BenchmarkResult:
    """Summarize and clear the long tasks recorded so far."""
    tasks = driver.page.evaluate("() => timings.longTasks.splice(0)")
    measured = f"{len(tasks)}, maximum {max(tasks):.0f} ms" if tasks else "none"
    description = f"Tasks over 50 ms at 4x CPU slowdown, {activity}"
    return BenchmarkResult(description, "none", measured, not tasks)


def measure_multiverse(driver: Any) -> Iterator[BenchmarkResult]:
    # Changing a weight invalidates every multiverse result and every other figure.
    selectors = [f'[name="speed"][value="{weight}"]' for weight in (2, 0.5, 1)]
    max_ms = max(driver.page.evaluate("s => timeUntilIdle(s)", selector) for selector in selectors)
    description = "The multiverse of the shipped pair, with every other figure"
    yield BenchmarkResult(description, "1 s", f"{max_ms / 1000:.2f} s", max_ms <= 1000)


def _generate_long_traces() -> list[Trace]:
    """Return six traces of 5 s, at 60 samples a second."""
    return [generate_trace(seed, 301, interval_ms=50 / 3) for seed in range(6)]


def _open_references(driver: Any, traces: Sequence[Trace]) -> None:
    labelled = zip(traces, REFERENCE_LABELS, strict=False)
    driver.open_traces(*({**trace, "label": label} for trace, label in labelled))


def _redraw_pad(driver: Any, pad: str, trace: Trace) -> Any:
    box = press_button(driver, "clear", pad).wait_until_idle().focus_pad(pad)
    return driver.draw_trace(pad, fit_trace(trace, box["width"], box["height"]), "mouse")


def _change_setting(driver: Any, name: str, value: object) -> Any:
    # Scroll first, so that the paint caused by scrolling is excluded from the timing.
    driver.page.locator(f'[name="{name}"]').first.scroll_into_view_if_needed()
    driver.page.wait_for_timeout(200)
    driver.choose_setting(name, value)
    return driver.wait_until_idle()


def _summarize_latencies(
    description: str, latencies: Sequence[float], target_ms: float
) -> BenchmarkResult:
    measured = (
        f"Median {median(latencies):.1f} ms, maximum {max(latencies):.1f} ms, "
        f"over {len(latencies)} runs"
    )
    return BenchmarkResult(description, f"{target_ms} ms", measured, max(latencies) <= target_ms)
