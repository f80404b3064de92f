import json
import math
from itertools import combinations

import numpy as np
import pytest

import generator
from generator.method.motion import compute_motion_scores, extract_motion_features
from generator.method.motion_clock import create_motion_clock
from generator.method.motion_distance import compute_motion_distances
from generator.synthesis.signature import PLAN, REPETITION_VARIATION
from generator.synthesis.tablet import Tablet
from generator.synthesis.variation import perturb_plan
from tests.method.builders import make_arrays, make_stroke, make_trace
from tests.support.corpora import load_svc2004
from tests.support.motion_cases import DEGENERATE_TRACES, INVALID_ARGUMENTS, map_columns
from tests.support.traces import DOT, make_scribble, make_straight_line


def make_signature(seed, rate=120):
    plan = perturb_plan(PLAN, REPETITION_VARIATION, np.random.default_rng(seed))
    tablet = Tablet(rate, resolution=0.01)
    times = tablet.get_sample_times(plan.duration)
    return make_trace(tablet.record_stroke(plan.compute_positions(times), times))


REFERENCES = [make_signature(seed) for seed in range(3)]


def get_score(questioned):
    return generator.compare_to_references(REFERENCES, questioned)["score"]


def test_compute_motion_distances_matches_the_plain_recurrence_across_batches():
    def compute_distance(a, b):
        accumulated = np.full((len(a) + 1, len(b) + 1), np.inf)
        accumulated[0, 0] = 0
        for i, j in np.ndindex(len(a), len(b)):
            predecessors = accumulated[i, j], accumulated[i, j + 1], accumulated[i + 1, j]
            accumulated[i + 1, j + 1] = np.abs(a[i] - b[j]).mean() + min(predecessors)
        return accumulated[-1, -1] / math.sqrt(len(a) * len(b))

    rng = np.random.default_rng(0)
    series = [rng.normal(size=(length, 3)) for length in (1, 9, 2, 17, 9, 1, 30, 5)]
    pairs = list(combinations(series, 2))
    expected = [compute_distance(*pair) for pair in pairs]
    assert compute_motion_distances(pairs) == pytest.approx(expected, abs=1e-12)


def test_compute_motion_scores_matches_hand_arithmetic():
    reference_distances = np.array([[0, 0.25], [0.25, 0]])
    distances = np.array([[0.2, 0.6], [0.5, 0.5]])
    scores = compute_motion_scores(distances, reference_distances, np.array([1, 1024]))
    assert scores == pytest.approx([(0.2 + 0.4) / 2 / 0.5, 0.5 / 0.5 * 2])


def test_motion_clock_caps_pauses_and_resamples_any_stored_column():
    # The second sample repeats the first, and is dropped.
    arrays = make_arrays(
        make_stroke([0, 0, 5], t=[0, 0, 100]), make_stroke([9, 12], t=[5000, 5100])
    )
    clock = create_motion_clock(arrays)
    assert (clock.duration_ms, len(clock.tick_times)) == (600, 51)
    resampled = clock.resample_column(np.array([0, 99, 100, 500, 600]))
    assert resampled == pytest.approx(np.arange(0, 601, 12))


@pytest.mark.parametrize(("duration", "row_count"), [(50, 32), (1200, 101), (60_000, 1024)])
def test_extract_motion_features_has_a_row_per_step_within_limits(duration, row_count):
    features = extract_motion_features(make_straight_line(duration, samples=201))
    assert features.shape == (row_count, 8)


def test_extract_motion_features_does_not_amplify_noise_across_a_straight_line():
    line = make_straight_line(900, samples=91)
    noisy = map_columns(line, "y", lambda y: y + 1e-3 * np.random.default_rng(0).random(len(y)))
    assert extract_motion_features(noisy) == pytest.approx(extract_motion_features(line), abs=0.05)


def test_extract_motion_features_is_zero_for_a_dot():
    assert not extract_motion_features(DOT).any()


def test_compare_to_references_distances_are_symmetric_and_follow_reference_order():
    result = generator.compare_to_references(REFERENCES, REFERENCES[1])
    matrix = np.array(result["reference_distances"])
    assert result["distances"] == matrix[1].tolist() == matrix[:, 1].tolist()
    assert np.count_nonzero(matrix) == 6


@pytest.mark.parametrize("seed", range(3, 7))
def test_score_changes_under_five_percent_at_half_the_sample_rate(seed):
    expected = get_score(make_signature(seed))
    assert get_score(make_signature(seed, rate=60)) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("seed", range(3, 7))
def test_score_rises_by_half_when_four_times_slower(seed):
    trace = make_signature(seed)
    assert get_score(map_columns(trace, "t", lambda t: 4 * t)) > 1.5 * get_score(trace)


def test_score_does_not_reward_a_rushed_trace():
    trace = make_signature(3)
    assert get_score(map_columns(trace, "t", lambda t: t / 4)) > get_score(trace)


def test_score_ignores_position_size_start_time_and_pressure():
    trace = make_signature(3)
    moved = map_columns(map_columns(trace, "xy", lambda v: 7 * v - 900), "t", lambda t: t + 1e6)
    moved["strokes"][0]["pressure"] = [0.3] * len(moved["strokes"][0]["x"])
    assert get_score(moved) == pytest.approx(get_score(trace), rel=1e-6)


@pytest.mark.parametrize("transform", [lambda v: v, lambda v: 3 * v + 40, lambda v: v.round()])
def test_is_replay_for_a_transformed_copy_of_a_reference(transform):
    copy = map_columns(REFERENCES[2], "xy", transform)
    assert generator.compare_to_references(REFERENCES, copy)["is_replay"]
    assert not generator.compare_to_references(REFERENCES[:2], copy)["is_replay"]


def test_is_replay_is_false_for_a_repetition_when_references_are_different_marks():
    references = [REFERENCES[0], make_straight_line(400)]
    result = generator.compare_to_references(references, REFERENCES[1])
    assert result["distances"][0] < result["reference_distances"][0][1] / 4
    assert not result["is_replay"]


def test_is_replay_with_identical_references_only_for_another_copy():
    references = [make_scribble(), make_scribble()]
    assert generator.compare_to_references(references, make_scribble())["is_replay"]
    assert not generator.compare_to_references(references, make_scribble(1))["is_replay"]


def test_is_replay_is_false_for_real_repetitions():
    signatures = load_svc2004()
    for writer in {writer for writer, _ in signatures}:
        *references, questioned = (signatures[writer, repetition] for repetition in (1, 2, 3))
        assert not generator.compare_to_references(references, questioned)["is_replay"]


@pytest.mark.parametrize("name", DEGENERATE_TRACES)
def test_compare_to_references_is_finite_for_degenerate_traces(name):
    trace = DEGENERATE_TRACES[name]
    for references, questioned in (([trace, trace], make_scribble()), (REFERENCES[:2], trace)):
        result = generator.compare_to_references(references, questioned)
        assert json.loads(json.dumps(result, allow_nan=False))["score"] > 0


def test_compare_to_references_accepts_tuples_and_numpy_columns():
    (stroke,) = REFERENCES[0]["strokes"]
    trace = make_trace({name: np.array(values) for name, values in stroke.items()})
    assert generator.compare_to_references(tuple(REFERENCES), trace)["distances"][0] == 0


@pytest.mark.parametrize(("references", "questioned", "message"), INVALID_ARGUMENTS)
def test_compare_to_references_names_the_invalid_argument(references, questioned, message):
    with pytest.raises(generator.InputError, match=message):
        generator.compare_to_references(references, questioned)
