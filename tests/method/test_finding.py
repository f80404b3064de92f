import math

import pytest

import generator
from tests.method.builders import make_line_from_steps, make_stroke, make_trace
from tests.support.traces import make_scribble, make_straight_line


def get_finding(a, b, **settings):
    return generator.compare(a, b, **settings)["finding"]


@pytest.mark.parametrize(("duration", "code"), [(1083, "both-close"), (1084, "timing-differs")])
def test_finding_is_timing_differs_above_eight_percent(duration, code):
    finding = get_finding(make_straight_line(1000), make_straight_line(duration))
    assert finding["pace_percent"] == pytest.approx(200 * (duration - 1000) / (duration + 1000))
    assert finding["code"] == code


def test_pace_percent_cancels_differences_within_but_not_between_stretches():
    def get_pace_percent(*steps):
        return get_finding(
            make_line_from_steps(*steps),
            make_line_from_steps(*[2] * 63),
            resampling="raw",
            scale=False,
        )["pace_percent"]

    # Relative to 2, steps of 1 and 4 differ by two thirds, with opposite signs.
    assert get_pace_percent(1, *[4, 4, 1, 1] * 15, 4, 4) == pytest.approx(0)
    assert get_pace_percent(*[1] * 31, *[4] * 32) == pytest.approx(200 / 3)


@pytest.mark.parametrize(
    ("degrees", "code"),
    [(9, "both-close"), (10, "shape-differs"), (31, "shape-differs"), (32, "different-marks")],
)
def test_finding_code_follows_both_shape_thresholds(degrees, code):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    horizontal, slanted = (
        make_trace(make_stroke([0, x], [0, y], [0, 900])) for x, y in ((1, 0), (cos, sin))
    )
    finding = get_finding(horizontal, slanted)
    assert (finding["shape"], finding["code"]) == (pytest.approx(2 - 2 * cos), code)


def make_polyline(points, duration=1000):
    x, y = map(list, zip(*points, strict=True))
    return make_trace(make_stroke(x, y, [duration * i / (len(x) - 1) for i in range(len(x))]))


def test_finding_is_shape_differs_for_a_circle_against_a_square():
    angles = [2 * math.pi * i / 120 - 3 * math.pi / 4 for i in range(121)]
    circle = make_polyline([(math.cos(angle), math.sin(angle)) for angle in angles])
    square = make_polyline([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    finding = get_finding(circle, square)
    assert (finding["code"], finding["lead"]) == ("shape-differs", "shape-differs")
    assert finding["turning"]["a"] == pytest.approx((2 * math.pi / 127) ** 2, rel=0.1)
    assert finding["shape_threshold"] == 0.03 + finding["turning"]["a"]


def test_finding_is_timing_differs_when_slower_over_42_percent_of_the_line():
    steady = make_straight_line(1000, samples=101)
    times = [10 * i + 5 * min(i, 42) for i in range(101)]
    finding = get_finding(steady, make_trace(steady["strokes"][0] | {"t": times}))
    # 1.5 times slower is a gap of 40%, in 7 of the 16 stretches.
    assert finding["pace_percent"] == pytest.approx(40 * 7 / 16)
    assert finding["code"] == "timing-differs"


@pytest.mark.parametrize("settings", [{"points": 16}, {"resampling": "raw"}, {"smoothing": True}])
def test_turning_is_independent_of_settings(settings):
    pair = make_scribble(0, 2), make_scribble(3, 2)
    assert get_finding(*pair, **settings)["turning"] == get_finding(*pair)["turning"]


def test_shape_threshold_never_exceeds_the_different_marks_threshold():
    zigzag = make_polyline([(i, 9 * (i % 2)) for i in range(40)])
    finding = get_finding(zigzag, zigzag)
    assert finding["turning"]["a"] > finding["shape_threshold"] == 0.3


def test_finding_is_timing_unscored_for_clamped_steps_unless_shapes_differ():
    assert get_finding(make_straight_line(900), make_straight_line(50))["code"] == "timing-unscored"
    assert get_finding(make_scribble(), make_straight_line(50))["code"] == "different-marks"


def test_finding_is_few_points_without_spare_points_unless_raw():
    pair = make_straight_line(900), make_scribble(strokes=8, samples=5)
    assert get_finding(*pair, points=16)["code"] == "few-points"
    assert get_finding(*pair, points=17)["code"] != "few-points"
    assert get_finding(*pair, points=16, resampling="raw")["code"] != "few-points"


@pytest.mark.parametrize("strokes", [2, 3])
@pytest.mark.parametrize("settings", [{}, {"window": 0}, {"speed": 0, "pressure": 2, "lift": 8}])
def test_finding_is_independent_of_window_constraint_and_weights(strokes, settings):
    pair = make_scribble(0, 2), make_scribble(3, strokes)
    unconstrained = generator.compare(*pair, stroke_constraint=False)
    assert get_finding(*pair, **settings) == unconstrained["finding"]
    assert unconstrained["finding"]["shape"] == unconstrained["scores"]["shape"]["b"]["score"]


def test_finding_lead_is_copy_only_for_identical_traces():
    assert get_finding(make_scribble(), make_scribble())["lead"] == "copy"
    assert get_finding(make_straight_line(1000), make_straight_line(1010))["lead"] == "both-close"


@pytest.mark.parametrize(
    ("trace", "code"),
    [(make_straight_line(50), "timing-unscored"), (make_scribble(strokes=64), "few-points")],
)
def test_finding_lead_is_copy_for_an_exact_copy_under_any_code(trace, code):
    finding = get_finding(trace, trace)
    assert (finding["code"], finding["lead"]) == (code, "copy")


def test_finding_lead_is_not_copy_when_only_clamping_makes_speeds_equal():
    assert get_finding(make_straight_line(50), make_straight_line(90))["lead"] == "timing-unscored"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ({"input": "pen"}, {"input": "touch"}, True),
        ({"input": "pen"}, {"input": "unknown"}, False),
        ({"device": "phone"}, {"device": "tablet"}, True),
        ({"device": "phone"}, {}, False),
    ],
)
def test_sources_differ_only_when_both_sources_are_known(a, b, expected):
    assert get_finding(make_scribble() | a, make_scribble() | b)["sources_differ"] == expected
