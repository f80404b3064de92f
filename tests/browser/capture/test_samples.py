"""Pointer capture: recorded coordinates, timestamps, pressure and pen angles."""

import json
import math

import pytest

import generator
from tests.support.page.parity import assert_same_report, assert_scores_on_screen
from tests.support.traces import make_scribble

# DevTools timestamps are Unix seconds as floats, and Chromium's clock resolution is 0.1 ms.
TIME_TOLERANCE_MS = 0.5


def assert_stroke_matches(actual, expected):
    assert actual["x"] == pytest.approx(expected["x"], abs=0.011)
    assert actual["y"] == pytest.approx(expected["y"], abs=0.011)
    offsets = [
        actual_t - expected_t
        for actual_t, expected_t in zip(actual["t"], expected["t"], strict=True)
    ]
    assert max(offsets) - min(offsets) < TIME_TOLERANCE_MS


@pytest.mark.parametrize("pointer", ["mouse", "touch", "pen"])
def test_drawn_traces_match_input_and_python_scores_and_round_trip_through_a_file(
    open_page, unrepeatable, tmp_path, pointer
):
    pair = make_scribble(0, strokes=2, samples=14), make_scribble(1, strokes=2, samples=16)
    driver = open_page(fragment="#pressure=1&window=32", has_touch=pointer == "touch")
    driver.draw_trace("a", pair[0], pointer).draw_trace("b", pair[1], pointer)
    saved_path = driver.save_file(tmp_path)

    for actual, expected in zip(generator.read(saved_path), pair, strict=True):
        assert actual["input"] == pointer
        for actual_stroke, expected_stroke in zip(
            actual["strokes"], expected["strokes"], strict=True
        ):
            assert_stroke_matches(actual_stroke, expected_stroke)
            assert pointer != "pen" or actual_stroke["pressure"] == expected_stroke["pressure"]

    report = json.loads(unrepeatable("compare", saved_path, "--json").stdout)
    assert report["settings"]["pressure"] == (pointer == "pen")
    assert_scores_on_screen(driver.page.evaluate, report)
    assert_same_report(driver.get_report(), report)

    reopened = open_page().open_bytes(saved_path.read_bytes())
    assert_scores_on_screen(reopened.page.evaluate, report)
    assert reopened.get_report() == driver.get_report()


def test_extract_samples_records_each_coalesced_event_once_with_time_pressure_and_angles(open_page):
    driver = open_page()
    driver.page.evaluate(
        """() => {
          window.batches = [];
          addEventListener("pointermove", (event) => {
            if (event.isTrusted) batches.push(event.getCoalescedEvents().length);
          });
        }"""
    )
    (expected,) = make_scribble(samples=24)["strokes"]
    tilts = [(30, -20), (0, 45), (-45, 0)] * 8
    rows = zip(
        expected["x"], expected["y"], expected["t"], expected["pressure"], tilts, strict=True
    )
    driver.focus_pad("a")
    down, *moves = (
        driver.create_pointer_event("move", x, y, t, force=force, tiltX=tilt_x, tiltY=tilt_y)
        for x, y, t, force, (tilt_x, tilt_y) in rows
    )
    driver.devtools.send("Input.dispatchMouseEvent", down | {"type": "mousePressed"})
    driver.send_coalesced_events(moves)
    driver.send_pointer_event("up", expected["x"][-1], expected["y"][-1], 1000)

    assert max(driver.page.evaluate("() => batches")) > 1
    (actual,) = driver.get_strokes()
    assert_stroke_matches(actual, expected)
    assert actual["pressure"] == expected["pressure"]
    assert actual["altitude"] == pytest.approx([0.972, math.pi / 4, math.pi / 4] * 8, abs=1e-3)
    assert actual["azimuth"] == pytest.approx([5.721, math.pi / 2, math.pi] * 8, abs=1e-3)


def test_pad_preserves_duplicate_and_decreasing_timestamps(open_page):
    driver = open_page()
    driver.focus_pad("a")
    times = [0, 16, 16, 9, 40]
    for index, t in enumerate(times):
        driver.send_pointer_event("move" if index else "down", 20 + 10 * index, 30, t)
    driver.send_pointer_event("up", 60, 30, 50)
    assert_stroke_matches(
        driver.get_strokes()[0], {"x": [20, 30, 40, 50, 60], "y": [30] * 5, "t": times}
    )


def record_timestamps(driver, down_timestamp, *batches):
    """Draw a stroke with one pointermove per (parent timestamp, coalesced timestamps) batch.

    Return its recorded timestamps, and performance.now() before and after drawing it.
    """
    before = driver.page.evaluate("() => performance.now()")
    moves = [
        (
            "move",
            0,
            0,
            {
                "timeStamp": parent_timestamp,
                "entries": [(50, 9, {"timeStamp": t}) for t in timestamps],
            },
        )
        for parent_timestamp, timestamps in batches
    ]
    driver.dispatch_untrusted_events(
        "a", ("down", 9, 9, {"timeStamp": down_timestamp}), *moves, ("up", 50, 9, {})
    )
    return driver.get_strokes()[-1]["t"], before, driver.page.evaluate("() => performance.now()")


def test_get_event_timestamps_preserves_page_clock_values_and_replaces_zero_with_parent(open_page):
    driver = open_page()
    now = round(driver.page.evaluate("() => performance.now()"))
    times, _, _ = record_timestamps(driver, now, (now + 9, [now + 4, now + 9]), (now + 20, [0, 0]))
    assert times == [now, now + 4, now + 9, now + 20, now + 20]


@pytest.mark.parametrize("start", [1.7e12, -1e6])
def test_get_event_timestamps_offsets_a_different_clock_and_preserves_deltas(open_page, start):
    batches = (start + 9, [start + 4, start + 9]), (start + 500, [start + 500])
    times, before, after = record_timestamps(open_page(), start, *batches)
    assert before - TIME_TOLERANCE_MS <= times[0] <= after + TIME_TOLERANCE_MS
    assert [t - times[0] for t in times] == pytest.approx([0, 4, 9, 500], abs=0.01)


def test_get_event_timestamps_uses_current_time_when_all_timestamps_are_zero(open_page):
    times, before, after = record_timestamps(open_page(), 0, (0, [0, 0]))
    assert len(times) == 3
    assert all(before - TIME_TOLERANCE_MS <= t <= after + TIME_TOLERANCE_MS for t in times)


def test_get_pen_angles_falls_back_to_tilt(open_page):
    driver = open_page()
    tilted = {"altitudeAngle": None, "azimuthAngle": None, "tiltX": 30, "tiltY": -20}
    upright = tilted | {"tiltX": 0, "tiltY": 0}
    driver.dispatch_untrusted_events(
        "a", ("down", 9, 9, tilted), ("move", 50, 9, upright), ("up", 50, 9, {})
    )
    (stroke,) = driver.get_strokes()
    assert stroke["altitude"] == pytest.approx([0.972, math.pi / 2], abs=1e-3)
    assert stroke["azimuth"] == pytest.approx([5.721, 0], abs=1e-3)
