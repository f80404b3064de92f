import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from generator.site.host.config import SiteConfig
from generator.site.page import render_page
from tests.support.page.chromium import launch_chromium
from tests.support.page.page_driver import PageDriver

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.fast)


@pytest.fixture(scope="session")
def unrepeatable():
    """Return a function that runs the installed command in a subprocess."""

    def run_command(*arguments, **options):
        command = [Path(sys.executable).with_name("unrepeatable"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run_command


@pytest.fixture(scope="session")
def built_page(tmp_path_factory):
    """The page as `unrepeatable build` writes it."""
    path = tmp_path_factory.mktemp("page") / "index.html"
    path.write_text(render_page(SiteConfig()), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser, built_page):
    """Return a function that opens a page in a new profile. A page error fails the test."""
    drivers = []

    def create_driver(address=None, fragment="", width=1280, height=900, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(60_000)
        driver = PageDriver(context, (address or built_page.as_uri()) + fragment)
        drivers.append(driver)
        return driver.wait_until_idle() if options.get("java_script_enabled", True) else driver

    yield create_driver
    errors = [error for driver in drivers for error in driver.errors]
    for driver in drivers:
        driver.page.context.close()
    assert errors == []
