"""Open and Save. `tests/data` has one frozen file per format version, which must open whole."""

import json
from pathlib import Path

import pytest

from generator.core.trace import MAX_BYTES, VERSION
from generator.formats.reading import read_file
from tests.support.page.pad_actions import count_painted_pixels, get_labels
from tests.support.traces import make_scribble

DATA_DIRECTORY = Path(__file__).parents[2] / "data"


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_saved_file_opens_without_loss_in_python_and_the_page(open_page, version):
    path = DATA_DIRECTORY / f"saved-version-{version}.json"
    saved = json.loads(path.read_text())
    for opened in (read_file(path), open_page().open_bytes(path.read_bytes()).get_file()):
        assert opened["traces"] == saved["traces"]
        assert opened["settings"].items() >= saved["settings"].items()


def make_labelled_traces(*labels):
    return [
        make_scribble(index, samples=6) | {"label": label} for index, label in enumerate(labels)
    ]


def test_open_puts_each_trace_in_the_pad_of_its_label_and_save_writes_them_back(open_page):
    traces = make_labelled_traces("repeat", "attempt", "B", "tracing", "repeat", "A", "repeat")
    driver = open_page().open_traces(*traces)
    assert driver.get_file()["traces"] == [traces[index] for index in (5, 2, 3, 0, 4, 6, 1)]
    assert driver.get_text("[role=alert]") == ""


def test_lone_trace_labelled_b_goes_to_pad_b(open_page):
    b, a = make_labelled_traces("B", "A")
    driver = open_page().open_traces(b)
    assert (count_painted_pixels(driver, "a"), get_labels(driver)) == (0, ["B"])
    assert driver.open_traces(a).get_file()["traces"] == [a, b]


@pytest.mark.parametrize("label", ["A", "B"])
def test_two_traces_with_the_same_pad_label_keep_their_order(open_page, label):
    first, second = make_labelled_traces(label, label)
    actual = open_page().open_traces(first, second).get_file()["traces"]
    assert actual == [first | {"label": "A"}, second | {"label": "B"}]


def test_open_reports_traces_that_have_no_pad(open_page):
    driver = open_page().open_traces(*make_labelled_traces(*"uvwxyz"))
    assert get_labels(driver) == ["u", "v"]
    assert "Opened 2 of 6 traces" in driver.get_text("[role=alert]")


def test_open_says_that_a_picture_holds_no_timing(open_page):
    driver = open_page()
    for data in (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0" + bytes(MAX_BYTES), b"%PDF-1.7"):
        assert "A picture holds no timing" in driver.open_bytes(data).get_text("[role=alert]")
