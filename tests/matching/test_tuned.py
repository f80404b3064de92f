import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from generator.core.errors import InputError
from generator.matching.channels import ANGLE_CHANNELS, OPTIONAL_CHANNELS, remove_channels
from generator.matching.motion import compute_motion_matrix
from generator.matching.tuned import (
    MOTION_COLUMNS,
    PEN_DOWN_COLUMN,
    compute_tuned_matrix,
    compute_tuned_scores,
    extract_tuned_features,
)
from generator.matching.verification import (
    VerificationTrial,
    compute_verification_rates,
    split_references,
)
from generator.method.constants import MOTION_MAX_POINTS, MOTION_MIN_POINTS
from generator.method.motion import extract_motion_features
from tests.support.corpora import load_svc2004
from tests.support.study_samples import make_single_condition_traces
from tests.support.traces import VECTOR_TRACES

RAMP = np.linspace(0.2, 0.6, 101)


def make_pen_trace(*strokes):
    return {"input": "pen", "strokes": list(strokes)}


def make_stroke(start=0, duration=1000, point_count=101, size=100, offset=0, **channels):
    phase = np.linspace(0, 1, point_count)
    x, y = offset + size * np.cos(7 * phase), offset + size * np.sin(11 * phase**2)
    channels |= {"x": x, "y": y, "t": start + duration * phase}
    return {
        name: np.broadcast_to(values, point_count).tolist() for name, values in channels.items()
    }


def compute_distance(a, b):
    return compute_tuned_matrix([extract_tuned_features(a), extract_tuned_features(b)])[0, 1]


def make_traces(*durations):
    return [make_pen_trace(make_stroke(duration=duration)) for duration in durations]


EDGE_CASE_TRACES = {
    "one point": make_pen_trace(make_stroke(point_count=1)),
    "two one-point strokes": make_pen_trace(
        make_stroke(point_count=1), make_stroke(start=200, point_count=1, offset=5)
    ),
    "two points": make_pen_trace(make_stroke(point_count=2, duration=8)),
    "constant position": make_pen_trace(make_stroke(size=0)),
    "constant timestamps": make_pen_trace(make_stroke(duration=0)),
    "decreasing timestamps": make_pen_trace(make_stroke(duration=-1000)),
    "one-hour stroke": make_pen_trace(make_stroke(duration=3.6e6, point_count=20_000)),
    "zero pressure": make_pen_trace(make_stroke(pressure=0)),
    "large coordinates": make_pen_trace(make_stroke(size=1e15)),
    "angles on one stroke": make_pen_trace(
        make_stroke(altitude=1, azimuth=2), make_stroke(start=1100)
    ),
}


@pytest.mark.parametrize("name", [*EDGE_CASE_TRACES, *VECTOR_TRACES])
def test_tuned_series_is_finite_with_bounded_length(name):
    trace = (EDGE_CASE_TRACES | VECTOR_TRACES)[name]
    assert MOTION_MIN_POINTS <= len(extract_tuned_features(trace)) <= MOTION_MAX_POINTS
    assert compute_distance(trace, trace) == 0
    assert 0 < compute_distance(trace, make_pen_trace(make_stroke(duration=700))) < 1000


@pytest.mark.parametrize(
    "changed_stroke",
    [
        make_stroke(size=1e-9),
        make_stroke(offset=1e4),
        make_stroke(start=1.7e12),
    ],
    ids=["scale", "translation", "time offset"],
)
def test_tuned_distance_is_invariant_to_recording_conditions(changed_stroke):
    assert compute_distance(make_pen_trace(make_stroke()), make_pen_trace(changed_stroke)) < 1e-3


def test_tuned_distance_is_invariant_to_samples_between_ticks():
    a, b = (make_pen_trace(make_stroke(duration=1200, point_count=count)) for count in (101, 401))
    assert compute_distance(a, b) < 1e-3


def compute_matrix(traces):
    return compute_tuned_matrix([extract_tuned_features(trace) for trace in traces])


def test_tuned_series_extends_motion_features_and_marks_pen_lift():
    trace = make_pen_trace(make_stroke(duration=600), make_stroke(start=840, duration=360))
    series = extract_tuned_features(trace)
    assert_array_equal(series[:, MOTION_COLUMNS], extract_motion_features(trace))
    assert series[:, PEN_DOWN_COLUMN].tolist() == [1] * 51 + [0] * 19 + [1] * 31


def test_compute_tuned_matrix_reports_each_pair_once():
    increments = []
    series = [extract_tuned_features(trace) for trace in make_traces(400, 500, 600)]
    compute_tuned_matrix(series, progress=increments.append)
    assert sum(increments) == 3


def test_tuned_distance_includes_pressure_profile_but_not_its_scale():
    rising, scaled, falling = (
        make_pen_trace(make_stroke(pressure=pressure)) for pressure in (RAMP, 1.5 * RAMP, 1 - RAMP)
    )
    assert compute_distance(rising, scaled) < 1e-9
    assert compute_distance(rising, falling) > 0.1
    assert compute_motion_matrix([*map(extract_motion_features, (rising, falling))])[0, 1] == 0


def test_tuned_distance_includes_mean_tilt():
    # The tilt in x is 0.5 and -0.5. Weight 2, over 8 features, in 2/3 of the distance gives 1/6.
    a, b = (
        make_pen_trace(make_stroke(altitude=np.pi / 3 + 1e-9 * RAMP, azimuth=azimuth))
        for azimuth in (0, np.pi)
    )
    assert compute_distance(a, b) == pytest.approx(1 / 6)


def test_tuned_distance_is_continuous_where_azimuth_wraps():
    azimuths = np.linspace(6, 7, 101)
    traces = (
        make_pen_trace(make_stroke(altitude=1, azimuth=angle))
        for angle in (azimuths, azimuths % (2 * np.pi))
    )
    assert compute_distance(*traces) < 1e-9


@pytest.mark.parametrize("channels", [["pressure"], ANGLE_CHANNELS, OPTIONAL_CHANNELS])
def test_tuned_matrix_omits_channel_that_one_sample_lacks(channels):
    traces = make_single_condition_traces()[:4]
    reduced_traces = [remove_channels(trace, channels) for trace in traces]
    actual = compute_matrix([*traces[:3], reduced_traces[3]])
    assert_array_equal(actual, compute_matrix(reduced_traces))
    assert actual[0, 1] < compute_matrix(traces)[0, 1]


def test_tuned_scores_is_independent_of_other_questioned_samples():
    references, questioned = make_traces(500, 550, 600, 520), make_traces(*range(400, 900, 50))
    expected = [compute_tuned_scores(references, [sample])[0] for sample in questioned]
    assert_allclose(compute_tuned_scores(references, questioned), expected, rtol=1e-12)


def test_tuned_scores_is_finite_for_identical_references():
    sample, other = make_traces(500, 600)
    same_score, other_score = compute_tuned_scores([sample] * 5, [sample, other])
    assert same_score == 0 < other_score < np.inf


def test_tuned_scores_rejects_single_reference():
    with pytest.raises(InputError, match="at least 2"):
        compute_tuned_scores(make_traces(500), make_traces(600))


@pytest.mark.slow
def test_tuned_matcher_meets_error_rate_targets_on_svc2004():
    trials = []
    for writer in range(1, 21):
        traces = [load_svc2004()[writer, repetition] for repetition in range(1, 41)]
        references, genuine = split_references(traces[:20])
        scores = compute_tuned_scores(references, [*genuine, *traces[20:]])
        trials.append(VerificationTrial(*np.split(scores, [len(genuine)])))
    rates = compute_verification_rates(trials)
    assert rates["global"] <= 3.29
    assert rates["per_writer"] <= 1.62
