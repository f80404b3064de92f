import itertools

import pytest

import generator
from generator.core.settings import SETTINGS
from tests.method.builders import make_line_from_steps, make_stroke, make_trace
from tests.support import sweep
from tests.support.traces import make_scribble, make_straight_line


def get_weighted_result(a, b, **settings):
    return generator.compare(a, b, **{"resampling": "raw"} | settings)["scores"]["weighted"]["b"]


def test_compare_uses_epsilon_as_divisor_when_mad_is_zero():
    result = get_weighted_result(
        make_line_from_steps(1, 1, 1, 1), make_line_from_steps(1, 1, 1, 2), scale=False
    )
    assert result["cautions"] == ["speed-epsilon", "speed-spike"]
    assert result["cost"] == pytest.approx((100 / 1e-6) ** 2)
    assert result["muted"]


@pytest.mark.parametrize(("step_length", "cautions"), [(104, ["speed-narrow"]), (105, [])])
def test_compare_cautions_when_mad_is_under_two_percent_of_median(step_length, cautions):
    result = get_weighted_result(
        make_line_from_steps(100, 100), make_line_from_steps(step_length, step_length), scale=False
    )
    assert (result["cautions"], result["score"]) == (cautions, pytest.approx(4))


def test_compare_cautions_on_pressure_only_when_weighted():
    a = make_line_from_steps(*[100] * 6, pressure=[0.1, 0.9, *[0.5] * 5])
    b = make_line_from_steps(*[102] * 6, pressure=[0.2, 0.8, *[0.5] * 5])
    assert get_weighted_result(a, b, scale=False, pressure=1)["cautions"] == [
        "speed-narrow",
        "pressure-epsilon",
    ]
    assert get_weighted_result(a, b, scale=False, pressure=1, speed=0)["cautions"] == [
        "pressure-epsilon"
    ]
    assert get_weighted_result(a, b, scale=False)["cautions"] == ["speed-narrow"]


@pytest.mark.parametrize(
    ("times", "has_caution"), [([0, 0, 9, 20, 30], False), ([0, 0, 9, 9, 30], True)]
)
def test_compare_cautions_when_over_a_quarter_of_steps_are_clamped(times, has_caution):
    clamped, unclamped = make_line_from_steps(1, 2, 3, 4, t=times), make_line_from_steps(4, 3, 2, 1)
    for pair in ((clamped, unclamped), (unclamped, clamped)):
        assert (
            "time-floor" in get_weighted_result(*pair, duplicate_times="keep")["cautions"]
        ) == has_caution
    assert (
        "time-floor"
        not in get_weighted_result(clamped, unclamped, duplicate_times="keep", speed=0)["cautions"]
    )


@pytest.mark.parametrize(("last_step_length", "spikes"), [(11.9, []), (12.1, [6])])
def test_compare_reports_indices_of_spikes_over_ten_divisors(last_step_length, spikes):
    # The pooled median is 2 and the MAD 1.
    result = get_weighted_result(
        make_line_from_steps(1, 1, 2, 2, 3, 3),
        make_line_from_steps(1, 1, 2, 2, 3, last_step_length),
        scale=False,
    )
    assert (result["cautions"], result["spikes"]) == (["speed-spike"] if spikes else [], spikes)


@pytest.mark.parametrize(("fast_step_count", "cautions"), [(3, ["speed-spike"]), (4, [])])
def test_compare_reports_spikes_only_on_a_quarter_of_the_path_or_less(fast_step_count, cautions):
    steps = [1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]
    result = get_weighted_result(
        make_line_from_steps(*steps),
        make_line_from_steps(*steps[:-fast_step_count], *[50] * fast_step_count),
        scale=False,
        window=0,
    )
    assert (result["path_length"], result["cautions"]) == (12, cautions)


def test_compare_flags_probe_as_identical_for_all_weights_without_speed():
    names = ("direction", "lift", "pressure")
    unadjusted_count = 0
    for weights in itertools.product(*(SETTINGS[name].options for name in names)):
        settings = dict(zip(names, weights, strict=True)) | {"speed": 0, "points": 24}
        report = generator.compare(make_scribble(), make_scribble(1), **settings)
        unadjusted_count += not report["adjustments"]
        row = report["scores"]["weighted"]
        assert (row["probe"]["score"], row["probe"]["cautions"]) == (0, ["identical"])
        assert row["b"]["score"] > 0
        assert row["b"]["cautions"] == []
    assert unadjusted_count == 60


def test_compare_does_not_flag_a_warped_zero_as_identical():
    early, late = (
        make_trace(make_stroke([0, 1, x, 2, 2], [0, 0, 0, y, 2])) for x, y in ((2, 1), (1.5, 0))
    )
    result = get_weighted_result(early, late, speed=0)
    assert (result["score"], result["cautions"]) == (0, [])


def test_remedy_has_largest_point_count_within_clamp_limit():
    assert generator.compare(make_straight_line(50), make_straight_line(80))["remedy"] == {
        "points": 48
    }


def test_remedy_is_none_when_unnecessary_or_impossible():
    assert generator.compare(make_straight_line(500), make_straight_line(800))["remedy"] is None
    assert generator.compare(make_straight_line(5), make_straight_line(800))["remedy"] is None


def test_remedy_removes_time_floor_from_every_result():
    changed_names = set()
    for traces, settings in sweep.generate_cases(0):
        if remedy := generator.compare(*traces, **settings)["remedy"]:
            changed_names |= remedy.keys()
            after = generator.compare(*traces, **settings | remedy | {"speed": 1})
            assert after["finding"]["code"] != "timing-unscored"
            for result in after["scores"]["weighted"].values():
                assert "time-floor" not in result["cautions"]
    assert changed_names == {"duplicate_times", "points", "resampling"}
