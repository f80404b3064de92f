import doctest
import math

import numpy as np
import pytest

import generator
from generator.matching.features import (
    compute_raw_features,
    extract_paper_features,
    extract_uncentred_features,
)
from generator.method.trace_arrays import create_trace_arrays
from tests.support.study_samples import make_model_traces, make_trace

THETA_COLUMN = 18


def transform_trace(trace, offset, scale):
    strokes = [
        stroke | {axis: [scale * value + offset for value in stroke[axis]] for axis in "xy"}
        for stroke in trace["strokes"]
    ]
    return trace | {"strokes": strokes}


def test_compute_raw_features_matches_known_values():
    trace = make_trace([(6, 8), (9, 12), (9, 14), (9, 17)])
    trace["strokes"][0]["pressure"] = [0.2, 0.5, 0.5, 0.5]
    theta = math.atan(4 / 3)
    position, pressure, velocity = [6, 8, 10, 3, 4, 5], [0.2, 0.3], [300, 400, 500]
    acceleration = [-30_000, -20_000, math.hypot(30_000, 20_000), 12_000]
    angle = [0.6, 0.8, 0.6, theta, math.atan((math.pi / 2 - theta) / 0.01)]
    expected = position + pressure + velocity + acceleration + angle
    assert compute_raw_features(create_trace_arrays(trace))[0] == pytest.approx(expected)


def test_compute_raw_features_theta_is_arctangent_of_slope_for_negative_dx():
    features = compute_raw_features(create_trace_arrays(make_trace([(0, 0), (-1, 1)])))
    assert features[:, THETA_COLUMN] == pytest.approx(-math.pi / 4)


def test_extract_paper_features_z_scores_with_population_std():
    series = extract_paper_features(make_model_traces()[0])
    assert series.mean(axis=0) == pytest.approx(np.zeros(20), abs=1e-9)
    assert series.std(axis=0) == pytest.approx(np.ones(20))


def test_extract_paper_features_does_not_amplify_rounding_error():
    series = extract_paper_features(make_trace([(0.1 * k, 0.7 * k) for k in range(30)]))
    assert np.flatnonzero(series.any(axis=0)).tolist() == [0, 1, 2]


def test_extract_paper_features_is_invariant_to_scale_and_translation():
    trace = make_model_traces()[0]
    actual = extract_paper_features(transform_trace(trace, offset=512, scale=4))
    assert actual == pytest.approx(extract_paper_features(trace), abs=1e-6)


@pytest.mark.parametrize("points", [[(1, 1)], [(1, 1)] * 3, [(0, 0), (2, 1), (2, 1), (5, 0)]])
def test_extract_paper_features_is_finite_for_duplicate_points_and_timestamps(points):
    trace = make_trace(points)
    trace["strokes"][0]["t"] = [0] * len(points)
    assert np.isfinite(extract_paper_features(trace)).all()


def test_extract_uncentred_features_adds_only_offset_from_sample_centroid():
    # The characters' centroids are (1, 2) and (11, 2), and their deviations in x are 1.
    characters = [make_trace([(left, 0), (left + 2, 4)]) for left in (0, 10)]
    series = extract_uncentred_features(characters)
    for character, features, offset in zip(characters, series, (-5, 5), strict=True):
        expected = extract_paper_features(character)
        expected[:, 0] += offset
        assert features == pytest.approx(expected)


def test_extract_uncentred_features_keeps_constant_coordinate_at_zero():
    characters = [make_trace([(x, 0), (x, 1), (x, 3)]) for x in (0.1, 7)]
    assert not np.concatenate(extract_uncentred_features(characters))[:, 0].any()


def test_extract_features_accepts_array_columns():
    trace = make_model_traces()[0]
    strokes = [{key: np.array(stroke[key]) for key in stroke} for stroke in trace["strokes"]]
    assert (generator.extract_features({"strokes": strokes}) == extract_paper_features(trace)).all()


@pytest.mark.parametrize(
    ("trace", "cause"),
    [
        ([make_trace([(0, 0)])], "`trace` must be one trace.* got list"),
        (make_trace([(0, 0), (math.nan, 1)]), "(?i)stroke 1"),
    ],
)
def test_extract_features_rejects_invalid_trace(trace, cause):
    with pytest.raises(generator.InputError, match=cause):
        generator.extract_features(trace)


def test_extract_features_docstring_example_is_correct():
    (example,) = doctest.DocTestFinder().find(generator.extract_features)
    assert doctest.DocTestRunner().run(example) == (0, 3)
