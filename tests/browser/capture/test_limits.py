"""A pad stops recording at the trace file limits, so its traces can be saved and reopened."""

import json

import generator
from generator.core.messages import PAD_MESSAGES
from generator.core.placeholders import render_placeholders
from generator.core.trace import MAX_BYTES, MAX_SAMPLES, MAX_STROKES
from tests.support.traces import make_scribble, make_trace_file


def create_stroke_events(sample_count):
    entries = [(10 + i % 197, 10 + i % 89, {"pressure": 0.1234}) for i in range(1, sample_count)]
    return ("down", 10, 10, {}), ("move", 0, 0, {"entries": entries}), ("up", *entries[-1])


def make_padded_trace(file_size):
    """Return a trace whose file has about `file_size` bytes."""
    return make_scribble() | {
        "credit": "x" * (file_size - len(json.dumps(make_trace_file(make_scribble()))))
    }


def assert_limit_alert(driver, limit_name, limit):
    assert driver.get_text("[role=alert]") == render_placeholders(
        PAD_MESSAGES[limit_name], {"limit": limit}
    )


def save_and_assert_round_trip(open_page, driver, directory):
    saved_path = driver.save_file(directory)
    assert open_page().open_bytes(saved_path.read_bytes()).get_report() == driver.get_report()
    return saved_path


def test_pad_stops_recording_at_max_samples(open_page, tmp_path):
    driver = open_page().open_traces(make_scribble())
    driver.dispatch_untrusted_events(
        "b", *create_stroke_events(MAX_SAMPLES - 10), *create_stroke_events(11)
    )
    assert_limit_alert(driver, "samples", MAX_SAMPLES)
    _, trace = generator.read(save_and_assert_round_trip(open_page, driver, tmp_path))
    assert [len(stroke["x"]) for stroke in trace["strokes"]] == [MAX_SAMPLES - 10, 10]


def test_pad_stops_recording_at_max_strokes(open_page, tmp_path):
    driver = open_page()
    driver.dispatch_untrusted_events("a", *create_stroke_events(9) * (MAX_STROKES + 1))
    assert_limit_alert(driver, "strokes", MAX_STROKES)
    driver.dispatch_untrusted_events("b", *create_stroke_events(9))
    trace, _ = generator.read(save_and_assert_round_trip(open_page, driver, tmp_path))
    assert len(trace["strokes"]) == MAX_STROKES


def test_pad_stops_recording_just_below_max_bytes(open_page, tmp_path):
    driver = open_page().open_traces(make_padded_trace(MAX_BYTES - 50_000))
    driver.dispatch_untrusted_events("b", *create_stroke_events(5000))
    assert_limit_alert(driver, "bytes", MAX_BYTES)
    assert save_and_assert_round_trip(open_page, driver, tmp_path).stat().st_size > MAX_BYTES - 1000


def test_pad_shows_limit_alert_when_a_discarded_tap_exceeds_max_bytes(open_page):
    driver = open_page().open_traces(make_padded_trace(MAX_BYTES - 5000), make_scribble())
    stationary_move = {"entries": [(10, 11, {})] * 500}
    driver.dispatch_untrusted_events(
        "b", ("down", 10, 10, {}), ("move", 10, 10, stationary_move), ("up", 10, 10, {})
    )
    assert_limit_alert(driver, "bytes", MAX_BYTES)
