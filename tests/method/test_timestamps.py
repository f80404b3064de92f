import pytest

from generator.method.timestamps import (
    compute_timing_statistics,
    make_timestamps_monotonic,
    spread_duplicate_timestamps,
)
from tests.method.builders import make_arrays, make_stroke, prepare_strokes


def spread_times(*times):
    return spread_duplicate_timestamps(
        make_arrays(make_stroke(list(range(len(times))), t=list(times)))
    ).t.tolist()


def test_backward_timestamps_are_made_monotonic_and_counted():
    arrays = make_arrays(
        make_stroke([0, 1, 2], t=[100, 130, 120]), make_stroke([3, 4], t=[90, 150])
    )
    assert make_timestamps_monotonic(arrays).t.tolist() == [0, 30, 30, 30, 50]
    assert compute_timing_statistics(arrays) == {
        "duration_ms": 50,
        "drawing_ms": 50,
        "rate_hz": 60,
        "backward": 2,
        "duplicates": 1,
    }


def test_spread_divides_the_interval_since_the_previous_run():
    assert spread_times(0, 12, 12, 12, 20) == [0, 4, 8, 12, 20]


def test_spread_extrapolates_the_interval_of_the_first_run():
    assert spread_times(0, 0, 0, 12, 20) == [-8, -4, 0, 12, 20]


def test_spread_groups_by_first_timestamp_and_ends_at_last():
    assert spread_times(0, 10, 10.6, 11.2, 20) == pytest.approx([0, 5.3, 10.6, 11.2, 20])


def test_spread_tolerates_rounding_of_one_millisecond_intervals():
    assert spread_times(0, 10, 10.9999995, 20) == [0, 10, 10.9999995, 20]
    assert spread_times(0, 10, 10.999998, 20)[1] == pytest.approx(5.499999)


def test_spread_preserves_a_stroke_with_one_run():
    assert spread_times(0, 0, 0.5) == [0, 0, 0.5]


def test_spread_does_not_cross_strokes():
    arrays = make_arrays(make_stroke([0, 1], t=[0, 10]), make_stroke([2, 3, 4], t=[10, 20, 20]))
    assert spread_duplicate_timestamps(arrays).t.tolist() == [0, 10, 10, 15, 20]


def test_spread_drops_repeated_samples_and_keeps_pauses():
    result = spread_duplicate_timestamps(
        make_arrays(make_stroke([0, 5, 5, 5, 9], t=[0, 10, 10.6, 11.2, 30]))
    )
    assert (result.x.tolist(), result.t.tolist()) == ([0, 5, 5, 9], [0, 10, 11.2, 30])


def test_prepare_trace_preserves_duplicates_with_keep():
    prepared = prepare_strokes(make_stroke([0, 1, 1, 2], t=[0, 10, 10, 10]), duplicate_times="keep")
    assert prepared.captured.t.tolist() == [0, 10, 10, 10]
