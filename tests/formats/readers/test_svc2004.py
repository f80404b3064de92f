import math

import pytest

from tests.support.sample_files import (
    SVC,
    get_read_error,
    read_channel,
    read_traces,
)


def test_read_svc2004_reads_task_2_channels_and_file_name_metadata():
    (trace,) = read_traces("Task2/U7S21.TXT", SVC)
    first, second = trace.pop("strokes")
    assert trace == {
        "input": "pen", "writer": "7", "item": "signature", "repetition": 21, "forged": True,
    }  # fmt: skip
    assert first == {
        "x": [100, 110],
        "y": [-200, -220],
        "t": [5000, 5010],
        "pressure": [1, 0],
        "altitude": [math.pi / 4, math.pi / 2],
        "azimuth": [math.pi / 2, math.pi],
    }
    assert second["pressure"] == pytest.approx([1 / 3, 2 / 3])


def test_read_svc2004_labels_repetition_20_genuine():
    assert read_traces("u7s20.txt", SVC)[0]["forged"] is False


def test_read_svc2004_reads_task_1_columns():
    assert read_traces("mine.txt", "2\n1 2 0 0\n3 4 10 1") == [
        {"input": "pen", "strokes": [{"x": [1, 3], "y": [-2, -4], "t": [0, 10]}]}
    ]


def test_read_svc2004_drops_hover_and_ends_stroke():
    buttons = [2, 0, 1, 4, 3, 5, 0, 0, 1]
    text = "9\n" + "".join(f"{i} 0 {i} {button}\n" for i, button in enumerate(buttons))
    assert read_channel("a.txt", text, "x") == [[1, 2], [4, 5], [6], [7, 8]]


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + SVC, SVC.replace("\n", " \r\n"), "\n" + SVC.replace("\n", "\n\n"),
     SVC.replace(" ", "\t")],
)  # fmt: skip
def test_read_svc2004_ignores_bom_and_whitespace_variants(text):
    assert read_traces("a.txt", text) == read_traces("a.txt", SVC)


def test_read_svc2004_applies_azimuth_origin():
    assert read_channel("a.txt", SVC, "azimuth", azimuth_origin="up")[0] == [
        0,
        pytest.approx(math.pi / 2),
    ]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Signature\n" + SVC, 'Line 1: expected the point count of an SVC2004 file, got "Sig'),
        ("5" + SVC[1:], "Line 1 declares 5 points, but 4 follow."),
        ("0", "no points"),
        (SVC.replace("220", "2x0"), 'Line 3: "2x0" in column "y" is not an integer'),
        (SVC.replace("220", "9" * 5000), "at most 15 digits"),
        (SVC.replace(" 0 300 341", ""), "Line 4: the row has 4 values"),
        (SVC.replace("682", "2000"), "Line 5: the pressure 2000 is outside 0 to 1023."),
        ("1\n1 1 1 2", "no strokes"),
        (b"1\n\x81", "UTF-8"),
    ],
)
def test_read_svc2004_error_names_the_cause(text, expected_message):
    assert expected_message in get_read_error("U1S1.TXT", text)
