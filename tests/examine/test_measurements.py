import numpy as np
import pytest

from generator.examine.curves import compute_curves
from generator.examine.measurements import measure_trace
from generator.examine.report.text import format_measurements
from tests.support.examination import scale_size, scale_time

#: Two strokes at 500 units per second and 100 Hz, around a lift of 2 s.
TRACE = {
    "input": "pen",
    "strokes": [
        {
            "x": [3 * k for k in range(41)],
            "y": [4 * k + top for k in range(41)],
            "t": [10 * k + start for k in range(41)],
            "pressure": [k / 40 for k in range(41)],
        }
        for top, start in ((0, 1000), (60, 3400))
    ],
}


def test_measure_trace_matches_known_values():
    assert measure_trace(TRACE) == pytest.approx(
        {
            "duration_ms": 2800,
            "pen_up_ms": 2000,
            "strokes": 2,
            "width": 120,
            "height": 220,
            "length": 400,
            "mean_speed": 500,
            "mean_pressure": 0.5,
            "sample_rate_hz": 100,
        }
    )


@pytest.mark.parametrize(
    "times",
    [
        [10 * k + 900 * (k > 30) for k in range(61)],
        [40 * (k // 4) for k in range(61)],
    ],
    ids=["hold", "bursts"],
)
def test_measure_trace_sample_rate_ignores_holds_and_bursts(times):
    stroke = {"x": list(range(61)), "y": [0] * 61, "t": times}
    measurements = measure_trace({"input": "mouse", "strokes": [stroke]})
    assert measurements["sample_rate_hz"] == pytest.approx(100)
    assert measurements["mean_pressure"] is None


def test_compute_curves_uses_real_time_and_each_samples_own_size():
    curves = compute_curves(TRACE, [scale_size(TRACE, 3), scale_time(TRACE, 2)])
    speed, expected = curves["speed"], 500 / np.hypot(120, 220)
    assert speed.times[-1] == pytest.approx(2800)
    assert (np.isnan(speed.values) == ((speed.times > 400) & (speed.times < 2400))).all()
    medians = [np.nanmedian(values) for values in (speed.values, speed.minimum, speed.maximum)]
    assert medians == pytest.approx([expected, expected / 2, expected], rel=0.01)
    assert curves["pressure"].values[[0, -1]] == pytest.approx([0, 1])


def test_format_measurements_keeps_third_decimal_of_uncalibrated_pressure():
    assert "0.008" in format_measurements(measure_trace(TRACE) | {"mean_pressure": 512 / 65_536})
