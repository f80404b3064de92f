"""MOBISIG and .svc."""

import math

import pytest

from tests.support.sample_files import CASES_DIRECTORY, SVC, read_channel, read_traces

MOBISIG = (CASES_DIRECTORY / "SIGN_GEN_USER7_USER7_3.csv").read_text()


@pytest.mark.parametrize(
    "text",
    [MOBISIG, MOBISIG.partition("\n")[2], "\ufeff" + MOBISIG.replace(",", ";").replace(".", ",")],
)
def test_read_mobisig_labels_trace_with_its_owner(text):
    (trace,) = read_traces("USER07/SIGN_FOR_USER7_USER9_12.csv", text)
    assert [len(stroke["x"]) for stroke in trace.pop("strokes")] == [12, 8, 10]
    assert trace == {
        "input": "touch", "writer": "7", "item": "signature", "repetition": 12, "forged": True,
    }  # fmt: skip


def test_read_mobisig_accepts_pressure_above_1_under_any_name():
    assert read_channel("a.csv", MOBISIG.replace(",0.4,", ",1.7,"), "pressure")[0][0] == 0.85


@pytest.mark.parametrize("angles", ["1800 450", "180.0 45.0"])
def test_read_svc_accepts_tenths_or_degrees(angles):
    (trace,) = read_traces("a.svc", f"9\n1 2 0 1 {angles} 0.5\n3 4 8 0 {angles} 0")
    stroke = {"x": [1], "y": [-2], "t": [0], "pressure": [0.5]}
    assert trace["strokes"] == [stroke | {"altitude": [math.pi / 4], "azimuth": [math.pi]}]


def test_svc2004_content_is_recognised_under_svc_suffix():
    assert read_traces("a.svc", SVC) == read_traces("a.txt", SVC)


@pytest.mark.parametrize(("repetition", "expected"), [(1, 1), (15, 1), (16, 2), (45, 3)])
def test_read_mobisig_numbers_sessions_of_genuine_signatures(repetition, expected):
    (trace,) = read_traces(f"SIGN_GEN_USER7_USER7_{repetition}.csv", MOBISIG)
    assert trace["session"] == expected
