"""Regression tests for pointer-handling bugs reported against other drawing libraries."""

import json

import pytest

from generator.core.messages import ERROR_MESSAGES, PAD_MESSAGES
from generator.core.placeholders import render_placeholders
from tests.support.page.pad_actions import count_painted_pixels
from tests.support.traces import make_scribble, make_straight_line


@pytest.fixture
def driver(open_page):
    page_driver = open_page(has_touch=True)
    page_driver.focus_pad("a")
    return page_driver


def start_stroke(driver, *x_values, **overrides):
    """Draw a horizontal stroke through `x_values` without sending pointerup."""
    for index, x in enumerate(x_values):
        driver.send_pointer_event("move" if index else "down", x, 40, x, **overrides)


def draw_stroke(driver, *x_values, **overrides):
    start_stroke(driver, *x_values, **overrides)
    driver.send_pointer_event("up", x_values[-1], 40, x_values[-1], **overrides)


def get_stroke_columns(driver, column="x"):
    return [stroke[column] for stroke in driver.get_strokes()]


def test_pad_ignores_a_second_touch_during_a_stroke(driver):
    driver.send_touch_event("Start", 0, (0, 20, 40))
    driver.send_touch_event("Start", 10, (0, 20, 40), (1, 200, 90))
    driver.send_touch_event("Move", 20, (0, 60, 40), (1, 240, 90))
    driver.send_touch_event("End", 30, (1, 240, 90))
    driver.send_touch_event("Move", 40, (0, 100, 40))
    driver.send_touch_event("End", 50)
    assert get_stroke_columns(driver) == [[20, 60, 100]]


def test_pointercancel_commits_the_stroke_and_allows_a_new_one(driver):
    driver.send_touch_event("Start", 0, (0, 20, 40))
    driver.send_touch_event("Move", 10, (0, 60, 40))
    driver.send_touch_event("Cancel", 20)
    assert driver.get_text("[role=alert]") == PAD_MESSAGES["interrupted"]
    driver.draw_trace("a", make_straight_line(100, samples=2), "touch")
    assert get_stroke_columns(driver) == [[20, 60], [20, 220]]


def test_pad_records_outside_its_bounds_until_pointerup(driver):
    draw_stroke(driver, 40, 10, -15)
    driver.send_pointer_event("move", 30, 40, 99, button="none", buttons=0)
    assert get_stroke_columns(driver) == [[40, 10, -15]]


def test_resize_preserves_and_redraws_the_trace(driver):
    draw_stroke(driver, 20, 200)
    driver.page.set_viewport_size({"width": 400, "height": 700})
    driver.page.wait_for_function("() => document.querySelector('[data-pad=a] canvas').width < 400")
    assert count_painted_pixels(driver) > 100
    assert get_stroke_columns(driver) == [[20, 200]]


def test_scroll_during_a_stroke_commits_it_without_a_discontinuity(driver):
    start_stroke(driver, 20, 60)
    driver.page.evaluate("() => scrollBy({ top: 30, behavior: 'instant' })")
    driver.send_pointer_event("move", 100, 40, 100)
    driver.send_pointer_event("up", 100, 40, 110)
    assert get_stroke_columns(driver, "y") == [[40, 40]]
    assert driver.get_text("[role=alert]") == PAD_MESSAGES["interrupted"]


@pytest.mark.parametrize("style", [{"transform": "scale(0.5)"}, {"zoom": "0.5"}])
def test_pad_compensates_for_css_scaling(driver, style):
    driver.page.evaluate(
        "(style) => void Object.assign(document.querySelector('[data-pad=a]').style, style)", style
    )
    driver.focus_pad("a")
    draw_stroke(driver, 20, 100)
    (stroke,) = driver.get_strokes()
    assert stroke["x"] + stroke["y"] == pytest.approx([40, 200, 80, 80], abs=0.05)


def test_opened_file_may_repeat_points_but_requires_timestamps(driver):
    points = [{"x": x, "y": 9} for x in (5, 5, 5, 80)]
    driver.open_bytes(json.dumps([{"points": points}]).encode())
    assert render_placeholders(
        ERROR_MESSAGES["no-times"], {"trace": 1, "stroke": 1}
    ) in driver.get_text("[role=alert]")
    timed_points = [point | {"time": 200 * index} for index, point in enumerate(points)]
    driver.open_bytes(json.dumps([{"points": timed_points}]).encode())
    assert get_stroke_columns(driver) == [[5, 5, 5, 80]]
    assert count_painted_pixels(driver) > 100


@pytest.mark.parametrize(("pointer", "force"), [("mouse", 0.5), ("pen", 0.5), ("pen", 0)])
def test_constant_pressure_is_recorded_and_reported_as_unsupported(open_page, pointer, force):
    driver = open_page(fragment="#pressure=1")
    for pad in "ab":
        driver.focus_pad(pad)
        start_stroke(driver, 20, 60, pointer=pointer, force=force)
        driver.send_pointer_event("up", 100, 40, 100, pointer)
    assert get_stroke_columns(driver, "pressure") == [[force] * 3]
    assert driver.get_report()["adjustments"] == ["pressure-unsupported"]


def test_tap_preserves_the_example_and_adds_a_dot_to_a_drawn_trace(driver):
    example = driver.get_file()
    draw_stroke(driver, 50)
    assert driver.get_file() == example
    draw_stroke(driver, 20, 100)
    painted_pixel_count = count_painted_pixels(driver)
    draw_stroke(driver, 150)
    assert get_stroke_columns(driver) == [[20, 100], [150]]
    assert count_painted_pixels(driver) > painted_pixel_count


@pytest.mark.parametrize(
    ("action", "expected_stroke_counts"), [("clear", []), ("undo-stroke", [1]), ("open", [2, 2])]
)
def test_clear_undo_and_open_end_the_active_stroke(driver, action, expected_stroke_counts):
    draw_stroke(driver, 20, 60)
    start_stroke(driver, 100, 140)
    if action == "open":
        driver.open_traces(make_scribble(0, 2), make_scribble(1, 2))
    else:
        driver.page.locator(f"[data-action={action}]").first.press("Enter")
    driver.send_pointer_event("move", 180, 40, 180)
    driver.send_pointer_event("up", 180, 40, 190)
    assert [
        len(trace["strokes"]) for trace in driver.get_file()["traces"]
    ] == expected_stroke_counts


def test_duplicate_first_points_and_single_point_strokes_give_finite_scores(driver):
    for pad in "ab":
        driver.focus_pad(pad)
        driver.send_pointer_event("down", 20, 40, 0)
        for x in (20, 90, 200):
            driver.send_pointer_event("move", x, 40, x)
        driver.send_pointer_event("up", 200, 40, 200)
        draw_stroke(driver, 240)
    assert get_stroke_columns(driver) == [[20, 20, 90, 200], [240]]
    for row in driver.get_report()["scores"].values():
        assert all(result["score"] >= 0 for result in row.values())


def test_pad_preserves_zero_pressure_within_a_stroke(driver):
    (stroke,) = make_straight_line(100, samples=3)["strokes"]
    driver.draw_trace("a", {"strokes": [stroke | {"pressure": [0.3, 0, 0.7]}]})
    assert get_stroke_columns(driver, "pressure") == [[0.3, 0, 0.7]]


def test_extract_samples_uses_parent_event_without_get_coalesced_events(driver):
    driver.page.evaluate("() => delete PointerEvent.prototype.getCoalescedEvents")
    draw_stroke(driver, 20, 60, 100)
    assert get_stroke_columns(driver) == [[20, 60, 100]]


def test_extract_samples_takes_pointer_type_from_parent_and_excludes_its_position(driver):
    entries = [(x, 9, {"tiltX": 45}) for x in (30, 40, 50)]
    driver.dispatch_untrusted_events(
        "a", ("down", 20, 9, {}), ("move", 45, 9, {"entries": entries}), ("up", 50, 9, {})
    )
    assert get_stroke_columns(driver) == [[20, 30, 40, 50]]
    assert get_stroke_columns(driver, "altitude")[0][1:] == [0.7854] * 3


def test_pad_cancels_touchstart_and_contextmenu_and_prevents_scrolling(driver):
    driver.page.evaluate(
        """() => {
          window.cancelled = {};
          for (const type of ["touchstart", "contextmenu"])
            addEventListener(type, (event) => { cancelled[type] = event.defaultPrevented; });
        }"""
    )
    driver.draw_trace(
        "a", {"strokes": [{"x": [20] * 3, "y": [150, 90, 10], "t": [0, 20, 40]}]}, "touch"
    )
    driver.page.locator("[data-pad=a]").click(button="right")
    assert driver.page.evaluate("() => cancelled") == {"touchstart": True, "contextmenu": True}
    assert get_stroke_columns(driver, "y") == [[150, 90, 10]]


def test_pen_discards_an_active_touch_stroke(driver):
    driver.send_touch_event("Start", 0, (0, 200, 120))
    driver.send_touch_event("Move", 10, (0, 230, 130))
    start_stroke(driver, 20, 60)
    driver.send_touch_event("Move", 70, (0, 260, 140))
    driver.send_touch_event("End", 80)
    driver.send_pointer_event("up", 100, 40, 100)
    assert get_stroke_columns(driver) == [[20, 60, 100]]
    assert driver.get_file()["traces"][0]["input"] == "pen"


def test_pad_ignores_eraser_and_barrel_button(driver):
    draw_stroke(driver, 20, 60)
    draw_stroke(driver, 100, 140, button="right")
    eraser = {"button": 5, "buttons": 32}
    driver.dispatch_untrusted_events(
        "a", ("down", 9, 9, eraser), ("move", 90, 9, eraser), ("up", 90, 9, {})
    )
    assert get_stroke_columns(driver) == [[20, 60]]


def test_lifting_the_tip_with_barrel_button_held_ends_the_stroke(driver):
    start_stroke(driver, 20, 60)
    driver.send_pointer_event("move", 100, 40, 100, button="none", buttons=2)
    assert get_stroke_columns(driver) == [[20, 60]]
