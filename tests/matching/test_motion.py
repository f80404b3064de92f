import pytest
from numpy.testing import assert_allclose

import generator
from generator.matching.matchers import get_matchers
from tests.support.study_samples import make_model_traces

(MATCHER,) = get_matchers(["motion"])


@pytest.mark.parametrize("reference_count", [2, 5])
def test_motion_matcher_equals_compare_to_references(reference_count):
    traces = make_model_traces()[::4]
    references, questioned = traces[:reference_count], traces[reference_count:]
    expected = [generator.compare_to_references(references, trace) for trace in questioned]

    matrix = MATCHER.compute_matrix([MATCHER.extract_features(trace) for trace in traces])
    among_references, to_references = (
        matrix[:reference_count, :reference_count],
        matrix[reference_count:, :reference_count],
    )
    assert_allclose(among_references, expected[0]["reference_distances"], rtol=1e-9)
    assert_allclose(to_references, [result["distances"] for result in expected], rtol=1e-9)
    scores = MATCHER.compute_scores(references, questioned)
    assert_allclose(scores, [result["score"] for result in expected], rtol=1e-9)


def test_motion_matcher_rejects_single_reference():
    reference, *questioned = make_model_traces()[:2]
    with pytest.raises(generator.InputError, match="at least 2"):
        MATCHER.compute_scores([reference], questioned)
