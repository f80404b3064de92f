"""Measures the page's loading, computation time, input latency and memory use in Chromium."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.page.comparison import compare_with_baseline, measure_maximal_input
from benchmarks.page.latency import (
    count_long_tasks,
    measure_motion_latency,
    measure_multiverse,
    measure_paint_latency,
)
from benchmarks.page.loading import measure_loading
from benchmarks.page.long_sessions import measure_drawing, measure_memory_growth
from benchmarks.release import PROJECT_ROOT
from benchmarks.timing import BenchmarkResult
from generator.site.host.config import SiteConfig
from generator.site.page import render_page
from tests.support.page.chromium import launch_chromium
from tests.support.page.page_driver import PageDriver

INJECTED_SCRIPTS = (
    PROJECT_ROOT / "node_modules/dynamic-time-warping/src/dynamic-time-warping.js",
    Path(__file__).with_name("baseline.js"),
    Path(__file__).with_name("timers.js"),
)
#: Otherwise each new window spends a second of CPU time on its address bar while the page loads.
NO_ADDRESS_BAR_FLAG = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"


def run_benchmarks() -> Iterator[BenchmarkResult]:
    with TemporaryDirectory() as directory, sync_playwright() as playwright:
        page_path = Path(directory) / "index.html"
        page_path.write_text(render_page(SiteConfig()), encoding="utf-8")
        browser = launch_chromium(playwright, NO_ADDRESS_BAR_FLAG)
        yield from measure_loading(browser, page_path)
        for run_benchmark in (
            compare_with_baseline,
            measure_maximal_input,
            measure_paint_latency,
            measure_motion_latency,
            count_long_tasks,
            measure_multiverse,
            measure_drawing,
            measure_memory_growth,
        ):
            with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
                driver = PageDriver(context, page_path.as_uri()).wait_until_idle()
                for script in INJECTED_SCRIPTS:
                    driver.page.evaluate(f"() => {{{script.read_text()}}}")
                yield from run_benchmark(driver)
