import numpy as np

import generator
from generator.method.motion_distance import compute_motion_distances
from tests.support import sweep
from tests.support.assertions import assert_matches
from tests.support.motion_cases import DEGENERATE_TRACES, INVALID_ARGUMENTS
from tests.support.page.js_modules import call_js_function, call_python_function
from tests.support.traces import make_scribble

IMPORTS = 'import { compareToReferences, computeMotionResult } from "./method/motion.js";'


def test_compare_to_references_matches_python(browser, tmp_path):
    cases = [
        *map(sweep.generate_motion_case, range(200)),
        *(([make_scribble(), make_scribble(2)], trace) for trace in DEGENERATE_TRACES.values()),
        *((references, questioned) for references, questioned, _ in INVALID_ARGUMENTS),
    ]
    results = call_js_function(browser, tmp_path, IMPORTS, "compareToReferences", cases)
    for index, (case, actual) in enumerate(zip(cases, results, strict=True)):
        expected = call_python_function(generator.compare_to_references, *case)
        assert_matches(actual, expected, 1e-9, f"case {index}")
    assert {result["is_replay"] for result in results if isinstance(result, dict)} == {True, False}


def test_compute_motion_distance_prunes_no_optimal_path(browser, tmp_path):
    imports = (
        'import { runAllSteps } from "./core/steps.js";\n'
        'import { computeMotionDistance } from "./method/motion-distance.js";'
    )
    compute_distance = """(a, b) =>
      runAllSteps(computeMotionDistance(new Float64Array(a.flat()), new Float64Array(b.flat())))"""
    rng = np.random.default_rng(0)
    # At scale 0 every cell ties. At scale 30 the beam search loses the optimal path.
    pairs = [
        tuple(scale * rng.normal(size=(length, 8)).cumsum(axis=0) for length in lengths)
        for scale in (0, 0.1, 1, 30)
        for lengths in ((1, 1), (1, 9), (9, 1), (5, 300), (300, 5), *rng.integers(2, 150, (10, 2)))
    ]
    cases = [[a.tolist(), b.tolist()] for a, b in pairs]
    actual = call_js_function(browser, tmp_path, imports, compute_distance, cases)
    np.testing.assert_allclose(actual, compute_motion_distances(pairs), rtol=1e-12)


def test_compute_motion_result_aligns_only_uncached_pairs(browser, tmp_path):
    count_yields = """(...traces) => [[3, 3], [3, 3], [3, 4], [4, 4]].map(
      ([count, index]) => [...computeMotionResult(traces.slice(0, count), traces[index])].length)"""
    traces = [make_scribble(variant) for variant in range(5)]
    # An alignment of short traces yields once in each of its two passes.
    assert call_js_function(browser, tmp_path, IMPORTS, count_yields, [traces]) == [[12, 0, 6, 2]]


def test_compare_to_references_sees_a_mutated_trace(browser, tmp_path):
    compare_twice = """(references, questioned) => {
      compareToReferences(references, questioned);
      questioned.strokes = references[0].strokes;
      return compareToReferences(references, questioned).distances[0];
    }"""
    arguments = [[make_scribble(), make_scribble(1)], make_scribble(2)]
    assert call_js_function(browser, tmp_path, IMPORTS, compare_twice, [arguments]) == [0]
