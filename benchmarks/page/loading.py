"""Times the page's loading on an emulated phone, beside the release's."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.release import RELEASE_COMMIT, extract_release
from benchmarks.timing import BenchmarkResult

ROUND_COUNT = 9
#: Blocking time is the sum of each task's duration beyond 50 ms, from navigation until idle. The
#: Long Tasks API omits the frames before a page's first script, so it is also read from a trace.
RECORD_LOADING_SCRIPT = """
const tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
window.loadingTimes = new Promise((resolve) => addEventListener("load", function poll() {
  if (document.documentElement.hasAttribute("data-busy")) return setTimeout(poll, 50);
  const idle = performance.now();
  const sumBlockingTime = (start) => tasks.reduce((sum, { startTime, duration }) =>
    sum + Math.max(startTime + duration - Math.max(startTime, start) - 50, 0), 0);
  setTimeout(() => {
    const paint = performance.getEntriesByName("first-contentful-paint")[0].startTime;
    resolve({
      ready: performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
      paint,
      blocking: sumBlockingTime(0),
      after_paint: sumBlockingTime(paint),
      longest: Math.max(0, ...tasks.map((task) => task.duration)),
      idle,
    });
  }, 100);
}));
"""
#: The description of each time, and whether it must be at most half of the release's.
MEASURES = {
    "ready": ("time to DOMContentLoaded", True),
    "traced": ("blocking time, in Chromium's trace", True),
    "blocking": ("blocking time, by the Long Tasks API", True),
    "after_paint": ("blocking time after the first contentful paint", True),
    "paint": ("time to first contentful paint", False),
    "longest": ("longest task", False),
    "idle": ("time until every figure is drawn", False),
}


def measure_loading(browser: Browser, page_path: Path) -> Iterator[BenchmarkResult]:
    with extract_release() as release:
        paths = page_path, release.build_page()
        rounds = [[_time_loading(browser, path) for path in paths] for _ in range(ROUND_COUNT)]
    for key, (name, has_target) in MEASURES.items():
        current_ms, release_ms = (
            median(times[key] for times in runs) for runs in zip(*rounds, strict=True)
        )
        yield BenchmarkResult(
            f"Loading at 390 px and 4x CPU slowdown: {name}",
            f"Half of {RELEASE_COMMIT}'s" if has_target else "",
            f"{current_ms:.0f} vs {release_ms:.0f} ms, medians of {ROUND_COUNT}",
            current_ms <= release_ms / 2 if has_target else None,
        )


def _time_loading(browser: Browser, path: Path) -> dict[str, float]:
    """Load `path` in a new profile, and return the times in `MEASURES`, in milliseconds."""
    with browser.new_context(
        viewport={"width": 390, "height": 844},
        device_scale_factor=2,
        is_mobile=True,
        has_touch=True,
    ) as context:
        page = context.new_page()
        page.add_init_script(RECORD_LOADING_SCRIPT)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        page.goto(path.as_uri())
        times: dict[str, float] = page.evaluate("() => loadingTimes")
        events = json.loads(browser.stop_tracing())["traceEvents"]
    return times | {"traced": _compute_blocking_time(events)}


def _compute_blocking_time(events: list[dict[str, Any]]) -> float:
    """Return the blocking time of the renderers' main threads in a trace, in milliseconds."""
    main_threads = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    durations: list[float] = [
        event.get("dur", 0) / 1000
        for event in events
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) in main_threads
    ]
    return sum(max(duration - 50, 0) for duration in durations)
