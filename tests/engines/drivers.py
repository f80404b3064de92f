"""Selenium helpers for Firefox and WebKit. Explicit driver paths prevent automatic downloads."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.engines.install import find_executable

TIMEOUT_SECONDS = 180


def require_executable(name):
    path = find_executable(name)
    assert path, f"{name} is missing; `make test-browsers` installs it"
    return path


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require_executable("firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(require_executable("geckodriver"))
    ) as driver:
        yield driver


@contextmanager
def launch_webkit():
    # WebKitGTK has no headless mode.
    with _start_virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(require_executable("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


ENGINE_LAUNCHERS = {"firefox": launch_firefox, "webkit": launch_webkit}


def load_page(driver, path, width=1280, height=1000):
    driver.set_script_timeout(TIMEOUT_SECONDS)
    driver.set_window_size(width, height)
    # Navigating to the current URL could otherwise preserve the page's state.
    driver.get("about:blank")
    driver.get(path.as_uri())
    wait_until_idle(driver)


def evaluate_function(driver, function, *arguments):
    return driver.execute_script(f"return ({function})(...arguments)", *arguments)


def wait_until(driver, predicate):
    WebDriverWait(driver, TIMEOUT_SECONDS, 0.1).until(
        lambda _: evaluate_function(driver, predicate)
    )


def wait_until_idle(driver):
    wait_until(driver, "() => !document.documentElement.hasAttribute('data-busy')")


def draw_trace(driver, pad, trace):
    """Draw `trace` with the mouse at integer pixels. Return each stroke's pad coordinates."""
    left, top = evaluate_function(
        driver,
        """(name) => {
          const pad = document.querySelector(`[data-pad="${name}"]`);
          pad.scrollIntoView({ block: "nearest", behavior: "instant" });
          return [pad.getBoundingClientRect().left, pad.getBoundingClientRect().top];
        }""",
        pad,
    )
    sent_strokes = []
    for stroke in trace["strokes"]:
        positions = [
            (round(left + x), round(top + y)) for x, y in zip(stroke["x"], stroke["y"], strict=True)
        ]
        actions = webdriver.ActionChains(driver, duration=0).w3c_actions
        mouse = actions.pointer_action.move_to_location(*positions[0]).pointer_down()
        for position in positions[1:]:
            mouse.pause(0.02).move_to_location(*position)
        mouse.pointer_up()
        actions.perform()
        sent_strokes.append([(x - left, y - top) for x, y in positions])
    wait_until_idle(driver)
    return sent_strokes


@contextmanager
def _start_virtual_display():
    command = [require_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
