import pytest

import generator
from generator.core.reference_data import get_reference_corpus, load_reference_data
from generator.method.trace_arrays import create_trace_arrays
from generator.study import reference_data
from generator.study.reference_corpora import (
    MOBISIG,
    SVC2004,
    Writer,
    compute_default_finding,
    generate_pairs,
    load_writers,
)
from tests.support.corpora import get_corpus_path
from tests.support.traces import make_scribble

pytestmark = pytest.mark.slow

STALE_MESSAGE = "reference.json is stale. Run `python -m generator.study.reference_data`."


def test_committed_data_uses_the_current_constants_and_defaults():
    expected = reference_data.collect_method_parameters()
    assert load_reference_data()["method"] == expected, STALE_MESSAGE


def test_committed_pen_counts_are_reproduced_from_svc2004():
    writers, committed = (
        load_writers(get_corpus_path("svc2004.zip"), SVC2004),
        get_reference_corpus("pen"),
    )
    assert reference_data.build_motion_histogram(writers, 5) == committed["motion"]["5"]
    findings = [
        compute_default_finding(a, b)
        for group, a, b in generate_pairs(writers)
        if group == "repeat"
    ]
    for name, key in (("shape", "shape"), ("pace", "pace_percent")):
        values = {"forger": [finding[key] for finding in findings]}
        value_range = committed[name]["min"], committed[name]["max"]
        counts = reference_data.build_histogram(values, value_range)["counts"]["forger"]
        assert counts == committed[name]["counts"]["repeat"], STALE_MESSAGE


def test_load_writers_rejects_the_other_corpus():
    with pytest.raises(generator.InputError, match="expected MOBISIG, with 30 genuine"):
        load_writers(get_corpus_path("svc2004.zip"), MOBISIG)


def test_build_histogram_puts_outliers_in_the_end_bins_and_omits_empty_groups():
    values = {"repeat": [], "later": [0, 1.01], "forger": [10.1, 1e9, 1e9]}
    histogram = reference_data.build_histogram(values, (1, 100))
    assert histogram["counts"] == {"later": [2] + [0] * 47, "forger": [0] * 24 + [1, *[0] * 22, 2]}
    assert histogram["medians"] == {"later": 0.505, "forger": 1e9}
    assert histogram["eer_percent"] == {"later": 0}


@pytest.mark.parametrize("stroke_count", [2, 3])
def test_compute_default_finding_equals_the_finding_of_compare(stroke_count):
    pair = make_scribble(0, 2), make_scribble(3, stroke_count)
    finding = compute_default_finding(*map(create_trace_arrays, pair))
    assert finding | {"sources_differ": False} == generator.compare(*pair)["finding"]


def test_score_motion_equals_compare_to_references_in_each_group():
    traces = [make_scribble(variant, strokes=1 + variant // 7) for variant in range(8)]
    arrays = [create_trace_arrays(trace) for trace in traces]
    scores = Writer(1, arrays[:6], arrays[6:7], arrays[7:]).score_motion([0, 2])
    for group, questioned in zip(("repeat", "later", "forger"), traces[5:], strict=True):
        expected = generator.compare_to_references([traces[0], traces[2]], questioned)["score"]
        assert scores[group] == pytest.approx([expected], rel=1e-9)
