import pytest

import generator
from tests.support.assertions import assert_matches
from tests.support.traces import VECTORS


def test_compare_defaults_match_the_vectors():
    loop = VECTORS["traces"]["loop"]
    assert generator.compare(loop, loop)["settings"] == VECTORS["defaults"]


@pytest.mark.parametrize("case", VECTORS["cases"], ids=lambda c: f"{c['a']}-{c['b']}")
def test_compare_matches_each_vector(case):
    traces = [VECTORS["traces"][case[side]] for side in ("a", "b", "third") if side in case]
    report = generator.compare(*traces, **case["settings"])
    assert [report["traces"][side]["allocated"] for side in "ab"] == case["allocated"]
    assert_matches(report, {key: case[key] for key in ("finding", "scores")}, 1e-6)
