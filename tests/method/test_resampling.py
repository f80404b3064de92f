import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.method.allocation import allocate_points
from generator.method.resampling import resample_by_arc_length, resample_strokes, select_raw_samples
from tests.method.builders import make_arrays, make_stroke
from tests.support.traces import make_scribble


@pytest.mark.parametrize(
    ("points", "lengths", "counts"),
    [
        (16, [30, 10], [11, 5]),
        (16, [1, 1, 1], [5, 6, 5]),
        (17, [1, 1], [9, 8]),
        (17, [0.3, 0.1 + 0.2], [9, 8]),
        (16, [0, 5, 0], [2, 12, 2]),
        (16, [1] * 9, [2] * 9),
    ],
)
def test_allocate_points_gives_two_plus_a_rounded_share(points, lengths, counts):
    assert allocate_points(points, np.array(lengths, dtype=float)).tolist() == counts


@given(st.integers(16, 1024), st.lists(st.floats(0.01, 1e6), min_size=1, max_size=40))
def test_allocate_points_preserves_the_total(points, lengths):
    counts = allocate_points(points, np.array(lengths))
    assert counts.min() >= 2
    assert counts.sum() == max(points, 2 * len(lengths))


def test_resample_by_arc_length_ignores_pen_up_distance():
    assert resample_by_arc_length(
        make_arrays(make_stroke([0, 10]), make_stroke([900, 910])), 16
    ).counts.tolist() == [8, 8]


def test_resample_strokes_interpolates_all_columns_at_equal_arc_length():
    corner = make_arrays(make_stroke([0, 6, 6], [0, 0, 2], [0, 30, 70], pressure=[0, 0.6, 1]))
    points = resample_strokes(corner, np.array([5]))
    assert points.x == pytest.approx([0, 2, 4, 6, 6])
    assert points.y == pytest.approx([0, 0, 0, 0, 2])
    assert points.t == pytest.approx([0, 10, 20, 30, 70])
    assert points.pressure == pytest.approx([0, 0.2, 0.4, 0.6, 1])


@pytest.mark.parametrize("x", [[0, 1, 1, 2], [0.1, 0.3, 0.3, 0.5], [0, 1, 1, 2 + 1e-10]])
def test_resample_strokes_uses_arrival_time_at_a_pause_despite_rounding(x):
    points = resample_strokes(make_arrays(make_stroke(x, t=[0, 10, 500, 510])), np.array([3]))
    assert points.t == pytest.approx([0, 10, 510])


def test_resample_strokes_interpolates_between_the_ends_of_a_dot():
    dot = make_arrays(make_stroke([4, 4, 4], t=[0, 1, 30], pressure=[0.1, 1, 0.4]))
    points = resample_strokes(dot, np.array([4]))
    assert points.t == pytest.approx([0, 10, 20, 30])
    assert points.pressure == pytest.approx([0.1, 0.2, 0.3, 0.4])


def test_resample_by_arc_length_matches_numpy_interp():
    loops = make_arrays(*make_scribble()["strokes"])
    arc_lengths = np.cumsum([0, *np.hypot(np.diff(loops.x), np.diff(loops.y))])
    points = resample_by_arc_length(loops, 100)
    for column in ("x", "y", "t", "pressure"):
        expected = np.interp(
            np.linspace(0, arc_lengths[-1], 100), arc_lengths, getattr(loops, column)
        )
        assert getattr(points, column) == pytest.approx(expected)


def test_select_raw_samples_doubles_single_sample_strokes():
    points = select_raw_samples(make_arrays(make_stroke([0, 1, 7]), make_stroke([9])))
    assert (points.x.tolist(), points.counts.tolist()) == ([0, 1, 7, 9, 9], [3, 2])


def test_select_raw_samples_decimates_only_above_1024():
    assert select_raw_samples(make_arrays(make_stroke(list(range(1024))))).x.tolist() == list(
        range(1024)
    )
    assert select_raw_samples(make_arrays(make_stroke(list(range(1025))))).x.tolist() == [
        index for index in range(1025) if index != 512
    ]


def test_select_raw_samples_allocates_by_sample_count_minus_two():
    strokes = [make_stroke(list(range(count))) for count in (1529, 1, 511)]
    # The 1,018 spare points are shared 1,527 : 0 : 509, and half a point rounds up.
    assert select_raw_samples(make_arrays(*strokes)).counts.tolist() == [766, 2, 256]
