import json
import os
import threading
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

import pytest

import generator
from generator.core.warnings import InputWarning
from generator.formats.reading import read_file
from tests.support.sample_files import (
    CSV,
    SVC,
    TRACE,
    build_inkml,
    build_iso_record,
    build_iso_xml,
    get_read_error,
    read_traces,
)
from tests.support.traces import make_trace_file


def build_sized_files(stroke_count, sample_count):
    """Return a file of each format, with `stroke_count` strokes of `sample_count` samples."""
    samples = [
        (stroke, min(index, 1), 10 * (stroke * (sample_count + 5) + index))
        for stroke in range(stroke_count)
        for index in range(sample_count)
    ]
    times = [[t for *_, t in group] for _, group in groupby(samples, itemgetter(0))]

    def join_strokes(stroke_template, point_template, separator=""):
        points = (separator.join(map(point_template.format, stroke)) for stroke in times)
        return "".join(map(stroke_template.format, points))

    iso_point = "<SamplePoint><X>1</X><Y>1</Y><FChannel>{}</FChannel></SamplePoint>"
    iso_stroke = iso_point.format(1) * sample_count + iso_point.format(0)
    return {
        "a.csv": "x,y,t_ms,stroke\n" + "".join(f"1,1,{t},{stroke}\n" for stroke, _, t in samples),
        "a.txt": f"{len(samples)}\n" + "".join(f"1 1 {t} {button}\n" for _, button, t in samples),
        "a.svc": "0\n" + join_strokes("{}1 1 0 0 0 0 0\n", "1 1 {} 1 0 0 1\n"),
        "SIGN_GEN_USER1_USER1_1.csv": "".join(
            f"1,1,{t},1,1,{velocity},0,0,0,0,0,0,0\n" for _, velocity, t in samples
        ),
        "a.xml": "<Gesture>{}</Gesture>".format(
            join_strokes("<Stroke>{}</Stroke>", '<Point X="1" Y="1" T="{}"/>')
        ),
        "a.inkml": build_inkml("X Y T", join_strokes("<trace>{}</trace>", "1 1 {}", ",")),
        "a.sdi": build_iso_record("C0C0 00 00 84BC80 00", "H", [(1, 1, f) for _, f, _ in samples]),
        "iso.xml": build_iso_xml(iso_stroke * stroke_count, DT=200),
        "a.json": json.dumps([[{"x": 1, "y": 1, "time": t} for t in stroke] for stroke in times]),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("max_counts", "excess_counts", "message"),
    [
        ((512, 2), (513, 2), "Trace 1 has 513 strokes; the limit is 512."),
        ((1, 20_000), (1, 20_001), "Trace 1 has 20,001 samples; the limit is 20,000."),
    ],
)
def test_parse_file_applies_limits_to_every_format(max_counts, excess_counts, message):
    for name, content in build_sized_files(*max_counts).items():
        strokes = read_traces(name, content)[0]["strokes"]
        assert (len(strokes), len(strokes[0]["x"])) == max_counts
    for name, content in build_sized_files(*excess_counts).items():
        assert get_read_error(name, content) == message


def test_read_checks_file_size_before_reading(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(3_000_000)
    with pytest.raises(generator.InputError, match=r"huge\.csv: The file has 3,000,000 bytes"):
        generator.read(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_read_stops_at_size_limit_on_unbounded_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)

    def write_until_closed():
        with suppress(BrokenPipeError), pipe.open("wb") as stream:
            while True:
                stream.write(b"1" * 65_536)

    threading.Thread(target=write_until_closed, daemon=True).start()
    with pytest.raises(generator.InputError, match="limit of 2,000,000 bytes"):
        generator.read(pipe)


@pytest.mark.parametrize(
    ("name", "expected_message"), [("absent.csv", "No such file"), ("", "directory")]
)
def test_read_error_names_unopenable_file(tmp_path, name, expected_message):
    with pytest.raises(generator.InputError, match=f"^{tmp_path / name}: .*{expected_message}"):
        generator.read(tmp_path / name)


def test_parse_file_reads_table_with_any_suffix_and_rejects_binary():
    assert read_traces("a.txt", CSV) == read_traces("export", CSV) == [TRACE]
    assert "Unsupported file format" in get_read_error("a.png", b"\x89PNG\r\n\x1a\n\0\0")


@pytest.mark.parametrize(
    "options",
    [{"time_unit": "min"}, {"input": "quill"}, {"y_axis": "left"}, {"pressure_range": (5, 5)},
     {"pressure_range": (0, float("nan"))}, {"pressure_range": "1023"},
     {"sample_rate": 0}, {"sample_rate": float("nan")}, {"columns": "x,y,bogus"},
     {"columns": "x,x,y"}, {"columns": ["x", "t"]}],
)  # fmt: skip
def test_read_options_error_names_invalid_option(options):
    assert f"`{next(iter(options))}`" in get_read_error("a.csv", CSV, **options)


def test_read_accepts_scalar_pressure_range_and_rejects_unknown_option(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("x,y,t_ms,force\n0,0,0,100")
    assert generator.read(path, pressure_range=400)[0]["strokes"][0]["pressure"] == [0.25]
    with pytest.raises(generator.InputError, match=r"option unit; expected one of: time_unit"):
        generator.read(path, unit="s")


def test_parse_file_overrides_table_suffix_only_for_unambiguous_content():
    assert read_traces("a.csv", SVC) == read_traces("a.txt", SVC)
    assert read_traces("a.csv", json.dumps(make_trace_file(TRACE))) == [TRACE]
    for title in ("2024", "[Session 1] Kim", "{draft}"):
        assert read_traces("a.csv", f"{title}\n{CSV}", input="touch") == [
            TRACE | {"input": "touch"}
        ]
    assert (
        read_traces("a.csv", "[x],[y],[t (ms)],tool\n1,1,1,pen", input="touch")[0]["input"] == "pen"
    )


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("file_signature", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_parse_file_identifies_workbook(name, file_signature):
    assert "workbook" in get_read_error(name, file_signature + b"\0\0")


def test_read_file_returns_warnings_with_code_values_and_path(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("x,y,t_ms,force\n0,0,0,100")
    (warning,) = read_file(path)["warnings"]
    assert warning == InputWarning("pressure-range-assumed", {"divisor": 65_536}, str(path))
    assert warning.message.startswith("Pressure has no stated range and was divided by 65,536.")
    assert str(warning) == f"{path}: {warning.message}"
