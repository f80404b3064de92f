import copy
import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import generator
from generator.core.settings import SETTINGS
from generator.core.stroke_length import has_nonzero_length
from tests.method.builders import make_line_from_steps, make_trace
from tests.support.assertions import assert_matches
from tests.support.traces import DOT, make_scribble, make_straight_line

PAIR = make_scribble(0, 2), make_scribble(1, 2)


def transform_strokes(trace, transform):
    """Apply `transform`, which maps a stroke's column arrays to the changed columns."""
    arrays = [{name: np.array(v) for name, v in stroke.items()} for stroke in trace["strokes"]]
    return trace | {"strokes": [stroke | transform(**stroke) for stroke in arrays]}


def create_trace_strategy(numbers):
    samples = st.lists(
        st.tuples(numbers, numbers, numbers, st.floats(0, 1)), min_size=1, max_size=5
    )
    strokes = samples.map(
        lambda rows: dict(zip(("x", "y", "t", "pressure"), zip(*rows, strict=True), strict=True))
    )
    traces = st.lists(strokes, min_size=1, max_size=3).map(lambda value: make_trace(*value))
    return traces.filter(lambda value: has_nonzero_length(value["strokes"]))


ANY_TRACE = create_trace_strategy(st.integers(0, 3)) | create_trace_strategy(st.floats(-1e15, 1e15))
ANY_SETTINGS = st.fixed_dictionaries(
    {name: st.sampled_from(setting.options) for name, setting in SETTINGS.items()}
    | {"points": st.integers(16, 24)}
)


def test_compare_matches_worked_example():
    # Speeds, in hundreds: A 1 1 3, B 2 2 6, the probe 2 2 2. Their median is 2 and their MAD 1.
    report = generator.compare(
        make_line_from_steps(1, 3), make_line_from_steps(2, 6), resampling="raw", scale=False
    )
    assert report["spreads"]["speed"] == {"median": 200, "mad": 100, "divisor": 100}
    weighted, shape = report["scores"]["weighted"], report["scores"]["shape"]
    assert weighted["b"]["path"] == [[0, 0], [1, 1], [2, 2]]
    assert (weighted["b"]["score"], weighted["probe"]["score"]) == ((1 + 1 + 9) / 3, 1)
    assert (shape["b"]["score"], shape["probe"]["score"]) == (0, 0)


@given(ANY_TRACE, ANY_TRACE, ANY_SETTINGS)
def test_compare_returns_finite_numbers_and_valid_paths(a, b, settings):
    report = generator.compare(a, b, **settings)
    json.dumps(report, allow_nan=False)
    result = report["scores"]["weighted"]["b"]
    while result["no_path"]:
        result = result["relaxed"]
    path = np.array(result["path"])
    assert path[[0, -1]].tolist() == [[0, 0], [report["traces"][s]["allocated"] - 1 for s in "ab"]]
    assert set(map(tuple, np.diff(path, axis=0))) <= {(0, 1), (1, 0), (1, 1)}
    assert sum(result["split"].values()) == pytest.approx(result["score"], rel=1e-6, abs=1e-6)


@given(ANY_TRACE, ANY_SETTINGS)
def test_compare_scores_zero_against_self_and_zero_shape_against_probe(a, settings):
    scores = generator.compare(a, a, **settings | {"resampling": "arc"})["scores"]
    for result in (scores["weighted"]["b"], scores["shape"]["probe"]):
        assert (result["score"], result["cautions"][-1]) == (0, "identical")


@given(ANY_TRACE, ANY_TRACE, ANY_SETTINGS)
def test_compare_cost_is_symmetric_and_never_lowered_by_window(a, b, settings):
    def compute_cost(*pair, **changes):
        return generator.compare(*pair, **settings | changes)["scores"]["weighted"]["b"]["cost"]

    windowed_cost = compute_cost(a, b)
    assume(windowed_cost is not None)
    assert compute_cost(b, a) == pytest.approx(windowed_cost)
    assert compute_cost(a, b, window=None) <= windowed_cost


@pytest.mark.parametrize(
    ("transform", "settings"),
    [
        (lambda x, y, **_: {"x": x + 700, "y": y - 90}, {"translation": "none", "scale": False}),
        (lambda x, y, **_: {"x": 7 * x, "y": 7 * y}, {}),
        (lambda x, y, **_: {"x": 0.6 * x - 0.8 * y, "y": 0.8 * x + 0.6 * y}, {"rotation": True}),
        (lambda t, **_: {"t": t + 5 * t[0] + 1e4}, {}),
    ],
    ids=["translation", "scaling", "rotation", "pen-up time"],
)
def test_compare_is_invariant_to_normalized_transforms(transform, settings):
    a, b = PAIR
    changed = generator.compare(a, transform_strokes(b, transform), **settings)
    assert_matches(changed["scores"], generator.compare(a, b, **settings)["scores"])


def test_compare_scores_third_trace_with_spreads_of_a_and_b():
    pair_report = generator.compare(*PAIR)
    assert_matches(generator.compare(*PAIR, make_scribble(9, 2)), pair_report, tolerance=0)
    for name, row in generator.compare(*PAIR, PAIR[1])["scores"].items():
        assert row["third"] == pair_report["scores"][name]["b"]


@pytest.mark.parametrize(
    "third",
    [
        make_scribble() | {"input": "touch"},
        make_line_from_steps(1, 2, pressure=[0, 0.5, 0.5]),
        make_line_from_steps(1, 2),
    ],
    ids=["no pen", "two values", "no values"],
)
def test_compare_weights_pressure_only_if_every_trace_measured_it(third):
    assert generator.compare(*PAIR, pressure=2)["settings"]["pressure"] == 2
    report = generator.compare(*PAIR, third, pressure=2)
    assert (report["settings"]["pressure"], report["adjustments"]) == (0, ["pressure-unsupported"])
    assert generator.compare(*PAIR, third)["adjustments"] == []


def test_compare_weights_direction_when_all_varying_weights_are_zero():
    report = generator.compare(
        make_straight_line(500), make_straight_line(600), direction=0, speed=0, pressure=1
    )
    assert report["adjustments"] == ["pressure-unsupported", "no-varying-weight"]
    assert [report["settings"][name] for name in ("direction", "speed", "lift")] == [1, 0, 4]


@pytest.mark.parametrize("convert", [np.array, np.float32, tuple, lambda v: list(np.int32(v))])
def test_compare_accepts_array_tuple_and_numpy_scalar_columns(convert):
    a, b = make_line_from_steps(1, 3, 2), make_line_from_steps(2, 6, 1)
    converted = a | {"strokes": [{name: convert(v) for name, v in a["strokes"][0].items()}]}
    assert json.dumps(generator.compare(converted, b)) == json.dumps(generator.compare(a, b))


def test_compare_accepts_numpy_scalar_settings():
    report = generator.compare(*PAIR, points=np.int64(50), scale=np.False_, speed=np.float32(0.5))
    expected = generator.compare(*PAIR, points=50, scale=False, speed=0.5)
    assert json.dumps(report) == json.dumps(expected)


@pytest.mark.parametrize(
    ("b", "settings", "message"),
    [
        (np.zeros((9, 3)), {}, "b: expected one trace"),
        ({}, {}, "Trace 2 has no strokes"),
        (
            transform_strokes(PAIR[1], lambda x, **_: {"x": x[:, None]}),
            {},
            'value 1 of "x" .* got a list',
        ),
        (
            transform_strokes(PAIR[1], lambda t, **_: {"t": t * np.nan}),
            {},
            'value 1 of "t" .* got a non-finite',
        ),
        (DOT, {}, "Trace 2 is only dots"),
        (PAIR[1], {"window": np.arange(2)}, "setting window to be .* got a list"),
    ],
)
def test_compare_names_the_cause_of_invalid_input(b, settings, message):
    with pytest.raises(generator.InputError, match=message):
        generator.compare(PAIR[0], b, **settings)


def test_compare_does_not_mutate_arguments():
    pair = copy.deepcopy(PAIR)
    generator.compare(*pair, smoothing=True, rotation=True)
    assert pair == PAIR


@pytest.mark.parametrize(
    ("argument", "type_name"), [([make_scribble()], "list"), ("marks.json", "str")]
)
def test_compare_rejects_list_or_path_as_trace(argument, type_name):
    with pytest.raises(generator.InputError, match=f"b: expected one trace.* got {type_name}"):
        generator.compare(make_scribble(), argument)


@pytest.mark.parametrize(("flags", "weight"), [((True, True), 1), ((True, False), 0)])
def test_pressure_of_unknown_range_is_not_weighed_against_a_known_range(flags, weight):
    a, b = (make_scribble(k) | {"uncalibrated_pressure": flag} for k, flag in enumerate(flags))
    assert generator.compare(a, b, pressure=1)["settings"]["pressure"] == weight
