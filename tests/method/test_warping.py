"""Steps 10 to 12, checked against brute-force search and dtw-python."""

import itertools
import math

import numpy as np
import pytest
from dtw import dtw

import generator
from generator.core.settings import DEFAULTS
from generator.method.prepare import prepare_trace
from generator.method.warping import find_optimal_path
from tests.method.builders import make_arrays, make_stroke, make_trace
from tests.support.traces import make_scribble


def enumerate_paths(i, j):
    """Yield every path to cell (i, j), in the order of the tie-breaking rule."""
    if (i, j) == (0, 0):
        yield [[0, 0]]
    for predecessor in ((i - 1, j - 1), (i - 1, j), (i, j - 1)):
        if min(predecessor) >= 0:
            yield from ([*path, [i, j]] for path in enumerate_paths(*predecessor))


def find_path_by_brute_force(costs):
    n, m = costs.shape
    candidates = [
        (sum(costs[i, j] for i, j in path), path) for path in enumerate_paths(n - 1, m - 1)
    ]
    min_cost = min(cost for cost, _ in candidates)
    best = next(item for item in candidates if item[0] <= min_cost + 1e-9 * (1 + min_cost))
    return best if min_cost < math.inf else None


def compute_reference_costs(traces, settings):
    """Compute step 10 cell by cell, independently of `generator.method.cost`."""
    a, b = (prepare_trace(make_arrays(*item["strokes"]), settings).channels for item in traces)
    pools = {name: np.append(getattr(a, name), getattr(b, name)) for name in ("speed", "pressure")}
    mads = {name: np.median(abs(pool - np.median(pool))) for name, pool in pools.items()}
    n, m, window = len(a), len(b), settings["window"]
    stroke_a, stroke_b = np.cumsum(a.lift), np.cumsum(b.lift)
    costs = np.full((n, m), math.inf)
    for i, j in itertools.product(range(n), range(m)):
        if settings["stroke_constraint"] and stroke_a[i] != stroke_b[j]:
            continue
        if window is None or -window - max(n - m, 0) <= j - i <= window + max(m - n, 0):
            costs[i, j] = (
                settings["direction"] * ((a.cos[i] - b.cos[j]) ** 2 + (a.sin[i] - b.sin[j]) ** 2)
                + settings["speed"] * ((a.speed[i] - b.speed[j]) / mads["speed"]) ** 2
                + settings["lift"] * (a.lift[i] - b.lift[j]) ** 2
                + settings["pressure"] * ((a.pressure[i] - b.pressure[j]) / mads["pressure"]) ** 2
            )
    return costs


def test_find_optimal_path_matches_worked_example():
    costs = np.abs(np.subtract.outer([1.0, 2, 3, 4, 5], [2, 3, 4]))
    assert find_optimal_path(costs) == (2, [[0, 0], [1, 0], [2, 1], [3, 2], [4, 2]])


def test_find_optimal_path_prefers_diagonal_within_tolerance():
    costs = np.array([[0, 0.3, 9], [9, 0.1 + 0.2, 0], [9, 9, 0]])
    assert find_optimal_path(costs)[1] == [[0, 0], [1, 1], [2, 2]]


@pytest.mark.parametrize(("n", "m"), list(itertools.product((1, 2, 4, 5), repeat=2)))
def test_find_optimal_path_matches_brute_force_with_ties_and_infinite_costs(n, m):
    rng = np.random.default_rng([n, m])
    for _ in range(30):
        costs = rng.choice([0, 1, 2, math.inf], (n, m), p=[0.4, 0.3, 0.15, 0.15])
        assert find_optimal_path(costs) == find_path_by_brute_force(costs)


@pytest.mark.parametrize("constraint", [True, False])
@pytest.mark.parametrize("window", [None, 0, 1, 2])
@pytest.mark.parametrize(
    "counts",
    [([5], [5]), ([3], [6]), ([6], [4]), ([2, 4], [4, 2]), ([4, 2], [2, 3]), ([5], [2, 3])],
)
def test_compare_matches_brute_force_with_window_and_stroke_constraint(counts, window, constraint):
    rng = np.random.default_rng([*counts[0], *counts[1], window or 9])

    def make_random_stroke(k, count):
        x, y, pressure = rng.random((3, count)).tolist()
        return make_stroke(x, y, [100 * k + 10 * i for i in range(count)], pressure=pressure)

    pair = [make_trace(*itertools.starmap(make_random_stroke, enumerate(item))) for item in counts]
    changes = {"resampling": "raw", "window": window, "stroke_constraint": constraint}
    settings = DEFAULTS | changes | {"direction": 2, "speed": 0.5, "pressure": 1}
    result = generator.compare(*pair, **settings)["scores"]["weighted"]["b"]
    if expected := find_path_by_brute_force(compute_reference_costs(pair, settings)):
        assert result["path"] == expected[1]
        assert result["score"] == pytest.approx(expected[0] / len(expected[1]))
    else:
        strokes_differ = constraint and len(counts[0]) != len(counts[1])
        assert result["no_path"] == ("strokes" if strokes_differ else "window")
        assert [result[key] for key in ("score", "cost", "path", "path_length")] == [None] * 4
        assert result["cautions"] == []


@pytest.mark.parametrize("window", [None, 8, 1])
@pytest.mark.parametrize("resampling", ["arc", "raw"])
def test_compare_matches_dtw_python(resampling, window):
    pair = [make_scribble(0, strokes=2, samples=70), make_scribble(2, strokes=2, samples=45)]
    settings = DEFAULTS | {"resampling": resampling, "window": window, "pressure": 1}
    oracle = dtw(
        np.minimum(compute_reference_costs(pair, settings), 1e9), step_pattern="symmetric1"
    )
    result = generator.compare(*pair, **settings)["scores"]["weighted"]["b"]
    assert result["cost"] == pytest.approx(oracle.distance, rel=1e-9)
    assert result["path"] == np.column_stack((oracle.index1, oracle.index2)).tolist()
