import pytest

from tests.support import sweep
from tests.support.assertions import assert_matches
from tests.support.corpora import load_svc2004
from tests.support.page.parity import assert_parity, collect_report_codes, compute_page_reports
from tests.support.traces import VECTOR_TRACES, VECTORS

ALL_CODES = {
    *("few-points", "different-marks", "shape-differs"),
    *("timing-unscored", "timing-differs", "both-close"),
    *("speed-epsilon", "speed-narrow", "pressure-epsilon", "pressure-narrow"),
    *("time-floor", "speed-spike", "identical"),
    *("pressure-unsupported", "no-varying-weight"),
    *("strokes", "window"),
}


@pytest.mark.parametrize("batch_index", range(sweep.BATCH_COUNT))
def test_compare_matches_python_and_reaches_every_code_in_each_batch(open_page, batch_index):
    reports = assert_parity(open_page().page.evaluate, sweep.generate_cases(batch_index))
    assert set().union(*map(collect_report_codes, reports)) == ALL_CODES


def test_compare_matches_the_vectors(open_page):
    cases = [
        (
            [VECTOR_TRACES[case[side]] for side in ("a", "b", "third") if side in case],
            case["settings"],
        )
        for case in VECTORS["cases"]
    ]
    reports = compute_page_reports(open_page().page.evaluate, cases)
    for case, report in zip(VECTORS["cases"], reports, strict=True):
        assert [report["traces"][side]["allocated"] for side in "ab"] == case["allocated"]
        assert_matches(report, {key: case[key] for key in ("finding", "scores")}, 1e-6)


def test_compare_matches_python_when_rotated_extent_rounds_to_zero(open_page):
    trace = {"input": "pen", "strokes": [{"x": [128, 128], "y": [0, 2**-70], "t": [0, 10]}]}
    assert_parity(open_page().page.evaluate, [([trace, trace], {"rotation": True})])


def test_compare_matches_python_for_pressure_of_unknown_range(open_page):
    known = VECTOR_TRACES["loop"]
    unknown = known | {"uncalibrated_pressure": True}
    cases = [([unknown, other], {"pressure": 1}) for other in (known, unknown)]
    assert_parity(open_page().page.evaluate, cases)


def test_compare_matches_python_on_consecutive_genuine_svc2004_pairs(open_page):
    genuine = {key: trace for key, trace in load_svc2004().items() if not trace["forged"]}
    cases = [
        ([trace, genuine[writer, repetition + 1]], {})
        for (writer, repetition), trace in genuine.items()
        if (writer, repetition + 1) in genuine
    ]
    assert len(cases) == 19 * len({writer for writer, _ in genuine}) > 0
    assert_parity(open_page().page.evaluate, cases)
