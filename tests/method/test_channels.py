"""Steps 4 to 8: space, smoothing, channels, the probe and the divisors."""

import numpy as np
import pytest
from scipy.signal import savgol_filter
from scipy.stats import median_abs_deviation

import generator
from generator.core.settings import DEFAULTS
from generator.method.probe import create_probe
from generator.method.smoothing import smooth_coordinates
from generator.method.standardisation import compute_spreads
from tests.method.builders import make_arrays, make_stroke, make_trace, prepare_strokes
from tests.support.traces import make_scribble

CORNER = make_stroke([10, 14, 14], [20, 20, 23])


def test_compute_frame_weights_centroid_by_step_length():
    frame = prepare_strokes(CORNER, make_stroke([500], t=[30]), translation="centroid").frame
    assert frame.origin == pytest.approx(((4 * 12 + 3 * 14) / 7, (4 * 20 + 3 * 21.5) / 7))


def test_apply_transform_moves_first_sample_to_origin_and_normalizes_diagonal():
    points = prepare_strokes(CORNER, translation="first", scale=True).channels.points
    assert (points.x.tolist(), points.y.tolist()) == ([0, 0.8, 0.8], [0, 0, 0.6])


def test_apply_transform_aligns_start_to_centroid_vector_with_x_axis():
    points = prepare_strokes(make_stroke([0, 6], [0, 8]), rotation=True).channels.points
    assert [*points.x, *points.y] == pytest.approx([-2, 8, 4, 4])


def test_compute_frame_measures_diagonal_after_rotation():
    cross = make_stroke([-1, 1], [-1, 1]), make_stroke([-1, 1], [1, -1], [20, 30])
    assert prepare_strokes(*cross).frame.diagonal == pytest.approx(8**0.5)
    assert prepare_strokes(*cross, rotation=True).frame.diagonal == pytest.approx(4)


def test_compute_frame_skips_rotation_when_trace_starts_at_centroid():
    round_trip = make_stroke([0, 0, 0, 0], [0.3, 0.4, 0.2, 0.3])
    assert prepare_strokes(round_trip, rotation=True).frame.rotation is None


def test_compare_scores_trace_whose_rotated_extent_rounds_to_zero():
    tiny_trace = make_trace(make_stroke([128, 128], [0, 2**-70]))
    assert (
        generator.compare(tiny_trace, tiny_trace, rotation=True)["scores"]["shape"]["b"]["score"]
        == 0
    )


@pytest.mark.parametrize("column", ["x", "y"])
def test_smooth_coordinates_matches_scipy_and_preserves_stroke_ends(column):
    strokes = [
        *make_scribble(strokes=2, samples=12)["strokes"],
        make_stroke([0, 9, 1, 7], [3, 1, 4, 1]),
    ]
    expected = []
    for values in (stroke[column] for stroke in strokes):
        expected += [*values[:2], *savgol_filter(values, 5, 2, mode="nearest")[2:-2], *values[-2:]]
    assert getattr(smooth_coordinates(make_arrays(*strokes)), column) == pytest.approx(expected)


def test_compute_channels_uses_incoming_step_and_copies_second_point_to_first():
    first = make_stroke([0, 3, 3, 3], [0, 4, 4, 2], [0, 10, 20, 20.5], pressure=[0, 0.1, 0.2, 0.3])
    channels = prepare_strokes(
        first, make_stroke([9, 8], t=[900, 904]), duplicate_times="keep"
    ).channels
    assert channels.cos.tolist() == [0.6, 0.6, 0, 0, -1, -1]
    assert channels.sin.tolist() == [0.8, 0.8, 0, -1, 0, 0]
    assert channels.speed.tolist() == [500, 500, 0, 2000, 250, 250]
    assert channels.lift.tolist() == [1, 0, 0, 0, 1, 0]
    assert channels.pressure.tolist() == [0, 0.1, 0.2, 0.3, 0, 0]
    assert (channels.moving_step_count, channels.clamped_step_count) == (3, 1)


def test_compute_channels_treats_steps_below_tolerance_as_stationary():
    assert prepare_strokes(make_stroke([0, 9e-7, 3e-6, 1000])).channels.cos.tolist() == [0, 0, 1, 1]


def test_create_probe_has_constant_speed_per_stroke_and_equal_other_channels():
    strokes = make_stroke([0, 1, 7], t=[0, 60, 70]), make_stroke([0, 0], [0, 7], [500, 640])
    settings = DEFAULTS | {"points": 16, "scale": False}
    a = prepare_strokes(*strokes, **settings)
    probe = create_probe(a, settings)
    assert probe.speed == pytest.approx([100] * 8 + [50] * 8)
    for channel in ("cos", "sin", "lift", "pressure"):
        assert getattr(probe, channel).tolist() == getattr(a.channels, channel).tolist()


def test_create_probe_resamples_raw_samples_to_the_same_count():
    points = create_probe(
        prepare_strokes(make_stroke([0, 1, 2, 9], t=[0, 40, 50, 60])), DEFAULTS
    ).points
    assert [*points.x, *points.t] == pytest.approx([0, 3, 6, 9, 0, 20, 40, 60])


@pytest.mark.parametrize("samples", [20, 21])
@pytest.mark.parametrize("channel", ["speed", "pressure"])
def test_compute_spreads_matches_scipy_unscaled_pooled_mad(channel, samples):
    a, b = (
        prepare_strokes(*trace["strokes"]).channels
        for trace in (make_scribble(), make_scribble(1, samples=samples))
    )
    pooled = [*getattr(a, channel), *getattr(b, channel)]
    mad = median_abs_deviation(pooled)
    expected = {"median": np.median(pooled), "mad": mad, "divisor": mad}
    assert compute_spreads(a, b)[channel] == pytest.approx(expected)
