"""Tests on files written by third-party tools."""

import zipfile
from pathlib import PurePath

import pytest

import generator
from generator.formats.reading import TRACE_FILE_SUFFIXES, parse_file
from tests.support.corpora import get_corpus_path, load_svc2004

pytestmark = pytest.mark.slow


def is_trace_file(name):
    return PurePath(name).suffix.lower() in TRACE_FILE_SUFFIXES and name != "manifest.csv"


def read_archive_traces(name):
    with zipfile.ZipFile(get_corpus_path(name)) as archive:
        members = filter(is_trace_file, archive.namelist())
        return [
            trace
            for member in members
            for trace in parse_file(member, archive.read(member))["traces"]
        ]


def test_parse_file_reads_every_svc2004_signature():
    assert len(load_svc2004()) == 800
    assert sum(trace["forged"] for trace in load_svc2004().values()) == 400


@pytest.mark.parametrize(
    ("name", "writer_count", "inputs"),
    [("unistrokes.zip", 6, {"unknown"}), ("multistrokes.zip", 10, {"pen", "touch"})],
)
def test_parse_file_reads_every_gesture_log(name, writer_count, inputs):
    traces = read_archive_traces(name)
    assert (
        len({(t["writer"], t["item"], t["repetition"]) for t in traces}) == writer_count * 16 * 10
    )
    assert len({trace["item"] for trace in traces}) == 16
    assert {trace["input"] for trace in traces} == inputs


def test_parse_file_reads_every_mobisig_signature():
    traces = read_archive_traces("mobisig.zip")
    assert len({(t["writer"], t["forged"], t["repetition"]) for t in traces}) == 41 * 50
    assert sum(trace["forged"] for trace in traces) == 41 * 20
    assert {(trace["input"], trace["item"]) for trace in traces} == {("touch", "signature")}


def test_parse_file_reads_every_digit_string():
    traces = read_archive_traces("digit-strings.zip")
    assert [trace["input"] for trace in traces] == ["pen"] * 60
    assert all(5_000 < trace["strokes"][-1]["t"][-1] < 60_000 for trace in traces)


def test_read_accepts_every_sample_file():
    paths = [path for path in get_corpus_path("samples").iterdir() if is_trace_file(path.name)]
    assert [len(generator.read(path)) for path in paths] == [1] * 5


@pytest.mark.parametrize(
    ("name", "first_point", "last_point", "sample_counts"),
    [
        ("asNEW.bare.sdi", (699, 313, 0), (854, 379, 52), [43, 55, 39]),
        ("asNEW.sign", (699, 313, 0), (854, 379, 52), [43, 55, 39]),
        ("newA.sign", (651, 352, 0), (775, 496, 40), [47, 54, 50]),
    ],
)
def test_read_iso19794_gives_known_points_of_real_records(
    name, first_point, last_point, sample_counts
):
    strokes = generator.read(get_corpus_path("samples") / name)[0]["strokes"]
    assert [len(stroke["x"]) for stroke in strokes] == sample_counts
    endpoints = [
        (strokes[i]["x"][i], strokes[i]["y"][i], strokes[i]["pressure"][i] * 512) for i in (0, -1)
    ]
    assert endpoints == [first_point, last_point]
