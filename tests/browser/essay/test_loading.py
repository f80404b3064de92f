"""Work is deferred during loading, and skipped when its inputs are unchanged."""

from contextlib import ExitStack

import pytest

from generator.site.sections import SECTIONS
from tests.support.page.pad_actions import count_painted_pixels, draw_line, wait_for_frames
from tests.support.page.page_driver import PageDriver

#: Holds the job queue at its start until `resumeQueue` is called.
PAUSE_QUEUE_SCRIPT = """
const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function () {
  window.resumeQueue = () => {
    MessagePort.prototype.postMessage = postMessage;
    this.postMessage(null);
  };
};"""
COUNT_SKIPPED_PARTS_SCRIPT = """() => [...document.querySelectorAll("main *")].filter(
  (element) => getComputedStyle(element).contentVisibility !== "visible").length"""
RECORD_REDRAWS_SCRIPT = """() => {
  window.redrawnFigures = new Set();
  for (const figure of document.querySelectorAll("[data-figure]")) {
    const observer = new MutationObserver(() => redrawnFigures.add(figure.dataset.figure));
    for (const svg of figure.querySelectorAll("svg")) observer.observe(svg, { childList: true });
  }
}"""


@pytest.fixture
def open_paused_page(browser, built_page):
    """Return a function that opens the page at a viewport size, with its job queue paused."""
    with ExitStack() as stack:

        def open_with_viewport(**viewport):
            context = stack.enter_context(browser.new_context(viewport=viewport))
            context.add_init_script(PAUSE_QUEUE_SCRIPT)
            driver = PageDriver(context, built_page.as_uri())
            driver.page.wait_for_function("() => !!window.resumeQueue")
            return driver

        yield open_with_viewport


def test_stroke_begun_before_the_first_job_is_whole(open_paused_page):
    driver = open_paused_page(width=390, height=844)
    assert driver.page.evaluate(COUNT_SKIPPED_PARTS_SCRIPT) > 0
    driver.focus_pad("a")
    xs = list(range(20, 220, 20))
    for index, x in enumerate(xs):
        driver.send_pointer_event("move" if index else "down", x, 40, 10 * index)
        if index == 3:
            driver.page.evaluate("() => resumeQueue()")
        elif index == 6:
            driver.wait_until_idle()
    driver.send_pointer_event("up", xs[-1], 40, 90)
    [stroke] = driver.wait_until_idle().get_strokes()
    assert stroke["x"] == pytest.approx(xs, abs=0.01)
    assert stroke["y"] == pytest.approx([40] * len(xs), abs=0.01)
    assert count_painted_pixels(driver) > xs[-1] - xs[0]
    assert "same mark again in B" in driver.get_text("#draw .lead")
    assert driver.errors == []


@pytest.mark.parametrize("overflow_anchor", ["auto", "none"])
@pytest.mark.parametrize("pad", ["forgery", "repeat", "attempt"])
def test_stroke_on_a_later_pad_is_whole_while_the_content_above_it_loads(
    open_paused_page, pad, overflow_anchor
):
    driver = open_paused_page(width=390, height=844)
    # "none" emulates a browser without scroll anchoring.
    driver.page.evaluate("(value) => document.body.style.overflowAnchor = value", overflow_anchor)
    # Each scroll lays out the parts that it brings into view, which moves the pad.
    for _ in range(3):
        driver.focus_pad(pad)
        wait_for_frames(driver)
    box = driver.focus_pad(pad)
    driver.send_pointer_event("down", 20, 40, 0)
    driver.send_pointer_event("move", 60, 40, 10)
    driver.page.evaluate("() => resumeQueue()")
    driver.wait_until_idle()
    wait_for_frames(driver)
    assert driver.page.locator(f'[data-pad="{pad}"]').bounding_box() == pytest.approx(box, abs=1)
    driver.send_pointer_event("move", 100, 40, 20)
    driver.send_pointer_event("up", 100, 40, 30)
    [stroke] = driver.page.evaluate("() => unrepeatable.file().traces[2].strokes")
    assert stroke["x"] == pytest.approx([20, 60, 100], abs=0.01)
    assert stroke["y"] == pytest.approx([40] * 3, abs=0.01)


def test_pad_is_hidden_until_the_script_arrives(browser, built_page):
    html = built_page.read_text()
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(html[: html.index("<script>")])
        assert page.locator("h1").is_visible()
        assert page.locator("[data-pad]").count() == 5
        assert page.locator("[data-pad]:visible").count() == 0


def test_idle_page_is_laid_out_and_drawn_without_scrolling(open_page):
    page = open_page(width=390, height=844).page
    assert page.evaluate(COUNT_SKIPPED_PARTS_SCRIPT) == 0
    assert min(map(len, page.locator("section, [data-choice]").all_inner_texts())) > 20
    assert page.locator(".plot > svg").count() > 10
    assert page.locator(".plot > svg:empty:visible").count() == 0
    assert page.evaluate("() => scrollY") == 0


def test_page_without_scripts_defers_no_layout(open_page):
    page = open_page(java_script_enabled=False).page
    assert page.evaluate(COUNT_SKIPPED_PARTS_SCRIPT) == 0


@pytest.mark.parametrize(
    "fragment", [*(f"#{name}" for name in SECTIONS if name != "draw"), "#ledger&window=8"]
)
def test_loading_at_an_anchor_lands_on_its_section(open_page, fragment):
    driver = open_page(fragment=fragment, width=390, height=844)
    assert driver.page.locator(fragment.split("&")[0]).bounding_box()["y"] == pytest.approx(
        0, abs=20
    )


@pytest.mark.parametrize("anchor", ["forgery", "probe", "check"])
def test_following_a_link_during_loading_lands_on_its_section(open_paused_page, anchor):
    driver = open_paused_page(width=1280, height=800)
    driver.page.evaluate("(anchor) => location.hash = anchor", anchor)
    wait_for_frames(driver)
    driver.page.evaluate("() => resumeQueue()")
    box = driver.wait_until_idle().page.locator(f"#{anchor}").bounding_box()
    assert box["y"] == pytest.approx(0, abs=20)


def test_reload_defers_no_layout_because_it_restores_a_scroll_position(open_page):
    page = open_page().page
    page.add_init_script(PAUSE_QUEUE_SCRIPT)
    page.reload()
    assert page.evaluate(COUNT_SKIPPED_PARTS_SCRIPT) == 0


def test_stroke_redraws_only_the_figures_that_use_its_pad(open_page):
    # A mouse tracing trips the pressure guard, on which every figure depends.
    driver = draw_line(open_page(), "forgery", 60, "mouse").wait_until_idle()
    for pad, expected in {
        "attempt": {"motion-ruler"},
        "repeat": {"motion-ruler", "range"},
        "forgery": {"motion-ruler", "range", "tracing", "tracing-ruler"},
    }.items():
        driver.page.evaluate(RECORD_REDRAWS_SCRIPT)
        draw_line(driver, pad, pointer="mouse").wait_until_idle()
        assert set(driver.page.evaluate("() => [...redrawnFigures]")) == expected
