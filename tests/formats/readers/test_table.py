import math

import pytest

import generator
from tests.support.sample_files import (
    CSV,
    TRACE,
    get_read_error,
    read_channel,
    read_traces,
    read_warnings,
)
from tests.support.traces import VECTOR_TRACES

HEADER, *ROWS = CSV.splitlines()
SEMICOLON_CSV = CSV.replace(",", ";").replace(".", ",")


def build_table(header, *rows):
    return "\n".join([header, *rows])


def build_table_with_column(heading, *values):
    """Return a table of collinear samples, with `values` in an extra column."""
    return build_table(
        f"x,y,t_ms,{heading}", *(f"{i},0,{10 * i},{v}" for i, v in enumerate(values))
    )


DIALECTS = {
    "clean": CSV,
    "semicolons and decimal commas": SEMICOLON_CSV,
    "grouped thousands": SEMICOLON_CSV.replace("1234,5", "1.234,5").replace("1001", "1.001"),
    "quoted thousands": CSV.replace("1234.5", '"1,234.5"').replace("1001", '"1,001"'),
    "spaced thousands": SEMICOLON_CSV.replace("1234,5", "1\u202f234,5"),
    "tabs": CSV.replace(",", "\t"),
    "aligned with spaces": CSV.replace("t (ms)", "t_ms").replace(",", "   "),
    "space after commas": CSV.replace(",", ", "),
    "a byte-order mark": "\ufeff" + CSV,
    "UTF-16": CSV.encode("utf-16"),
    "Windows-1252": ("Señal\n" + CSV).encode("cp1252"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "upper case": CSV.upper(),
    "a title": 'My "signature", x, y\n,,,,\n' + CSV,
    "a separator hint": "sep=;\n" + SEMICOLON_CSV,
    "empty rows": CSV.replace("\n", "\n\n,,,,\n"),
    "trailing commas": CSV.replace("\n", ",,\n"),
    "comments": "# " + CSV + "# the end, at last\n",
    "a row of units": build_table("x,y,t,pressure,stroke", "px,px,[ms],0-1,-", *ROWS),
    "an index column": "\n".join(f"{i or ''},{row}" for i, row in enumerate([HEADER, *ROWS])),
    "a typeset minus": CSV.replace("-", "\u2212"),
    "exponents": CSV.replace("1234.5", "1.2345E+03"),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_read_table_gives_same_trace_for_each_dialect(dialect):
    assert read_traces("a.csv", DIALECTS[dialect]) == [TRACE]


@pytest.mark.parametrize(
    "header",
    [
        "X coordinate,Y coordinate,timestamp_ms,force,Stroke order",
        "pos_x,pos_y,Time [msec],Pen pressure,strokeId",
        "clientX,clientY,timeMs,P,stroke_no",
        "X (px),Y (px),Time in milliseconds,Pressure (0–1),Stroke #",
        "x,y,Timestamp (Unix ms),force (N),stroke",
    ],
)
def test_read_table_recognizes_heading_synonyms(header):
    assert read_traces("a.csv", build_table(header, *ROWS)) == [TRACE]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Time (s)", "1.001"), ("seconds", "1.001"), ("t (mS)", "1001"), ("t_µs", "1001000"),
     ("time_ns", "1.001e9")],
)  # fmt: skip
def test_read_table_prefers_heading_time_unit_to_option(heading, cell):
    text = build_table(f"x,y,{heading}", "0,0,0", f"1,1,{cell}")
    assert read_channel("a.csv", text, "t", time_unit="us") == [[0, 1001]]


@pytest.mark.parametrize("heading", ["t", "Time", "timestamp", "timestamps", "times", "ts"])
def test_read_table_requires_time_unit_if_heading_has_none(heading):
    text = build_table(f"x,y,{heading}", "0,0,0", "1,1,0.5")
    assert "`time_unit`" in get_read_error("a.csv", text)
    assert read_channel("a.csv", text, "t", time_unit="s") == [[0, 500]]


@pytest.mark.parametrize("heading", ["Time (min)", "Time (0.1 s)", "Time (1/100 s)", "dt (ms)"])
def test_read_table_rejects_unsupported_time_headings(heading):
    assert "no time column" in get_read_error("a.csv", f"x,y,{heading}\n0,0,0", time_unit="ms")


@pytest.mark.parametrize(
    "cells",
    [
        ("9:59:59.990", "10:00:00.010"),
        ("23:59:59.990", "00:00:00.010"),
        ("2024-02-29T23:59:59.99Z", "2024-03-01 00:00:00.01Z"),
    ],
)
def test_read_table_reads_clock_times_without_unit(cells):
    assert read_channel(
        "a.csv", build_table("x,y,time", *(f"0,0,{cell}" for cell in cells)), "t"
    ) == [[0, 20]]


@pytest.mark.parametrize(
    ("text", "as_point", "as_comma"),
    [
        ("x;y;t_ms\n1,234;5;0", 1234, 1.234),
        ('x,y,t_ms\n"1,234",5,0', 1234, 1.234),
        ("x;y;t_ms\n1.234;5;0", 1.234, 1234),
        ("x\ty\tt_ms\n1.234\t5\t0\n990\t5\t9", 1.234, 1234),
    ],
)
def test_read_table_requires_decimal_option_for_ambiguous_numbers(text, as_point, as_comma):
    assert get_read_error("a.csv", text).startswith("Line 2: ")
    assert "`decimal=point`" in get_read_error("a.csv", text)
    assert read_channel("a.csv", text, "x", decimal="point")[0][0] == as_point
    assert read_channel("a.csv", text, "x", decimal="comma")[0][0] == as_comma


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("pen_down", "1 1 0 0 1"),
        ("Pen state", "down down up up down"),
        ("isDown", "TRUE TRUE FALSE FALSE TRUE"),
        ("in air", "0.0 0.0 1.0 1.0 0.0"),
        ("pressure", "0.5 0.4 0 0 0.3"),
    ],
)
def test_read_table_drops_pen_up_rows_and_ends_stroke(heading, values):
    assert read_channel("a.csv", build_table_with_column(heading, *values.split()), "x") == [
        [0, 1],
        [4],
    ]


@pytest.mark.parametrize(
    ("headings", "rows", "expected_strokes", "expected_warning"),
    [
        # A tip switch.
        ("button", "1 1 0 0 1", [[0, 1], [4]], "Dropped 2 of 5 rows"),
        ("button", "0 0 1 0 0 1", [[2], [5]], "Dropped 4 of 6 rows"),
        ("button,p", "0,0 1,.5 0,0 1,.4", [[1], [3]], "Dropped 2 of 4 rows"),
        ("button,p", "1,.5 0,.5 0,.5 0,.5 1,.5", [[0], [4]], "Dropped 3 of 5 rows"),
        ("button,p,stroke", "1,.5,1 0,.1,1 0,0,1 1,.4,2", [[0, 1], [3]], "Dropped 1 of 4 rows"),
        ("button,stroke", "1,1 0, 0, 1,2", [[0], [3]], "Dropped 2 of 4 rows"),
        # A stroke's first sample, as in SVC2004.
        ("button", "0 1 1 0 0 1", [[0, 1, 2], [3], [4, 5]], None),
        ("button,p", "0,.2 1,.5 0,.3 0,.2 1,.4", [[0, 1], [2], [3, 4]], None),
        ("button,stroke", "0,1 1,1 0,2 1,2", [[0, 1], [2, 3]], None),
        # A side button.
        ("button,p", "0,.2 0,.5 1,.3 1,0 0,0 0,.4", [[0, 1, 2], [5]], "side button"),
        ("button,p,stroke", "0,.2,1 0,.5,1 0,.3,2", [[0, 1], [2]], "side button"),
        ("button,stroke", "1,1 0,2 0,2 0,3", [[0], [1, 2], [3]], "side button"),
        ("button,pen_down", "0,1 1,1 0,1", [[0, 1, 2]], 'same role as another: "button"'),
        ("button,in air", "0,0 1,1 0,0", [[0], [2]], 'same role as another: "button"'),
        ("pen,pen_down", "1,1 1,0 0,1", [[0], [2]], 'same role as another: "pen"'),
    ],
)
def test_read_table_interprets_button_column(headings, rows, expected_strokes, expected_warning):
    text = build_table_with_column(headings, *rows.split())
    assert read_channel("a.csv", text, "x") == expected_strokes
    messages = " ".join(read_warnings("a.csv", text).values())
    if expected_warning:
        assert expected_warning in messages
    else:
        assert messages == ""


@pytest.mark.parametrize("pen", ["0", "1", "2", "1.0"])
@pytest.mark.parametrize(
    ("heading", "values"),
    [("pressure", ".5 .6 0 0 .4"), ("button", "1 1 0 0 1"), ("in air", "0 0 1 1 0")],
)
def test_read_table_finds_pen_lifts_beside_pen_id_column(pen, heading, values):
    text = build_table_with_column(
        f"Pen,{heading}", *(f"{pen},{value}" for value in values.split())
    )
    assert read_channel("a.csv", text, "x") == [[0, 1], [4]]
    assert '"Pen"' in read_warnings("a.csv", text)["unknown-columns"]


def test_read_table_reads_varying_pen_column_as_flag():
    (trace,) = read_traces("a.csv", build_table_with_column("pen", 1, 1, 0, 1))
    assert [stroke["x"] for stroke in trace["strokes"]] == [[0, 1], [3]]


def build_stroke_table(*strokes):
    """Return a table for `strokes`, each a pair of a stroke number and timestamps."""
    return build_table("stroke,x,y,t_ms", *(f"{n},0,0,{t}" for n, times in strokes for t in times))


TIMESTAMPS = list(range(0, 200, 10))


@pytest.mark.parametrize(
    "strokes",
    [
        [(1, TIMESTAMPS), (2, TIMESTAMPS), (3, [0]), (4, TIMESTAMPS)],
        [(1, [*TIMESTAMPS, 185, 200, 210, 195, 220]), (2, [215, 230, 225])],
    ],
    ids=["restarting", "jittering"],
)
def test_read_table_accepts_clock_restart_and_jitter(strokes):
    assert read_channel("a.csv", build_stroke_table(*strokes), "t") == [
        times for _, times in strokes
    ]


@pytest.mark.parametrize(
    "strokes",
    [
        [(1, TIMESTAMPS[::2] + TIMESTAMPS[1::2])],
        [(1, TIMESTAMPS * 2)],
        [(1, TIMESTAMPS[::-1]), (2, [5000, 5010])],
        [(2, [5000, 5010]), (1, TIMESTAMPS)],
        [stroke for t in TIMESTAMPS for stroke in ((1, [190 - t]), (2, [200 + t]))],
    ],
    ids=["shuffled", "two traces", "a stroke reversed", "strokes swapped", "strokes interleaved"],
)
def test_read_table_rejects_rows_out_of_drawing_order(strokes):
    assert "not in drawing order" in get_read_error("a.csv", build_stroke_table(*strokes))


def test_read_table_handles_jitter_across_midnight():
    text = build_table("x,y,time", "0,0,0:00:00.001", "0,0,23:59:59.999", "0,0,0:00:00.011")
    assert read_channel("a.csv", text, "t") == [[0, -2, 10]]


@pytest.mark.parametrize(("gap", "expected_codes"), [("\n", ["empty-rows-ignored"]), ("\n\n", [])])
def test_read_table_warns_of_empty_rows_that_could_be_pen_lifts(gap, expected_codes):
    text = f"x,y,t_ms\n0,0,0{gap}1,1,10\n\n2,2,20"
    assert read_channel("a.csv", text, "x") == [[0, 1, 2]]
    assert list(read_warnings("a.csv", text)) == expected_codes


def test_read_table_accepts_missing_position_in_hover_rows():
    assert read_channel("a.csv", "x,y,t_ms,down\n1,1,0,1\n,,5,0\n2,2,9,1", "x") == [[1], [2]]


@pytest.mark.parametrize("values", [(0, 0.5, 0), (0, 0, 0)])
def test_read_table_keeps_zero_pressure_at_ends_or_throughout(values):
    assert read_channel("a.csv", build_table_with_column("pressure", *values), "x") == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("heading", "options", "expected"),
    [
        ("force", {"pressure_range": (10, 110)}, [0.1, 0.4]),
        ("Pressure (0-200)", {"pressure_range": (10, 110)}, [0.1, 0.25]),
        ("Pressure (%)", {}, [0.2, 0.5]),
        ("force", {}, [20 / 65536, 50 / 65536]),
    ],
)
def test_read_table_scales_pressure_by_range(heading, options, expected):
    assert read_channel(
        "a.csv", build_table_with_column(heading, 20, 50), "pressure", **options
    ) == [expected]


def test_assumed_pressure_range_does_not_change_score():
    def build_pressure_table(name, max_pressure):
        stroke = VECTOR_TRACES[name]["strokes"][0]
        rows = zip(stroke["x"], stroke["y"], stroke["t"], strict=True)
        lines = (f"{x},{y},{t},{1 + 37 * i % max_pressure}" for i, (x, y, t) in enumerate(rows))
        return build_table("x,y,t_ms,force", *lines)

    def compute_score(**options):
        a, b = (
            read_traces("a.csv", build_pressure_table(name, max_pressure), **options)[0]
            for name, max_pressure in (("loop", 200), ("loop2", 900))
        )
        return generator.compare(a, b, pressure=2)["scores"]["weighted"]["b"]

    assert compute_score()["split"]["pressure"] > 0
    assert compute_score()["score"] == pytest.approx(
        compute_score(pressure_range=(0, 1023))["score"], rel=1e-12
    )


@pytest.mark.parametrize(
    ("heading", "values", "options", "expected"),
    [
        ("pressure", (0.2, 0.3, 0.4), {}, "pen"),
        ("pressure", (0.5, 0.5, 0), {}, "unknown"),
        ("pressure", (0.2, 0.3, 0.4), {"input": "touch"}, "touch"),
        ("pointerType", ("Finger",), {"input": "pen"}, "touch"),
    ],
)
def test_read_table_takes_input_from_file_then_option_then_pressure(
    heading, values, options, expected
):
    assert (
        read_traces("a.csv", build_table_with_column(heading, *values), **options)[0]["input"]
        == expected
    )


def test_read_table_flips_y_if_y_axis_is_up():
    assert read_channel("a.csv", CSV, "y", y_axis="up") == [[-5, -7.25, -9], [2, -4]]


@pytest.mark.parametrize(
    ("heading", "value", "options", "degrees"),
    [
        ("Azimuth (°)", 3, {}, 3),
        ("azimuth_rad", math.pi, {}, 180),
        ("azimuthAngle", math.pi, {}, 180),
        ("azimuth", 90, {}, 90),
        ("azimuth", 120, {"azimuth_origin": "up"}, 30),
        ("azimuth", 120, {"azimuth_origin": "down"}, 210),
    ],
)
def test_read_table_converts_azimuth_to_radians_from_right(heading, value, options, degrees):
    [[angle]] = read_channel("a.csv", build_table_with_column(heading, value), "azimuth", **options)
    assert angle == pytest.approx(math.radians(degrees))


def test_read_table_warns_of_dropped_angles_and_columns():
    text = build_table_with_column("altitude,tiltX", "450,3")
    (trace,) = read_traces("a.csv", text)
    assert list(trace["strokes"][0]) == ["x", "y", "t"]
    warnings = read_warnings("a.csv", text)
    assert '("altitude") were dropped' in warnings["angles-dropped"]
    assert '"tiltX"' in warnings["unknown-columns"]


def test_read_table_starts_trace_when_number_or_writer_changes():
    text = build_table_with_column("trial,Subject,rep", "1,ann,1.0", "1,,", "2,ann,2", "2,bo,2")
    actual = [
        (t["writer"], t["repetition"], t["strokes"][0]["x"]) for t in read_traces("a.csv", text)
    ]
    assert actual == [("ann", 1, [0, 1]), ("ann", 2, [2]), ("bo", 2, [3])]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (build_table(*ROWS), "No header row"),
        ("x,y,pressure\n1,2,3", 'Line 1: no time column is among "x", "y", "pressure"'),
        (HEADER, "no rows"),
        ("x,y,t_ms,Time (s)\n1,1,1,1", 'Both "t_ms" and "Time (s)"'),
        ("x (mm),y (px),t_ms\n1,1,1", "different units"),
        ("Title\n\n" + CSV.replace("7.25", "abc"), 'Line 5: "abc" in column "y" is not a number.'),
        (CSV.replace("7.25", "1_0"), '"1_0" in column "y" is not a number.'),
        (CSV.replace("7.25", '"7\n25"'), 'Line 3: "7\\n25" in column "y" is not a number.'),
        (CSV.replace("7.25", "inf"), "is not a number"),
        (CSV.replace("7.25", "1e999"), 'Line 3: "1e999" in column "y" has a magnitude over 1e15.'),
        (CSV.replace("7.25", "NaN"), 'Line 3: the value of "y" is missing.'),
        (CSV.replace("0.75", ""), 'Line 4: the value of "pressure" is missing.'),
        (CSV.replace("0.75,1", "0.75,"), 'Line 4: the value of "stroke" is missing.'),
        (CSV.replace("12.5", "#DIV/0!"), 'Line 3: "#DIV/0!"'),
        (CSV.replace("7.25", "7,25"), "Line 3 has 6 cells, and the header has 5. Decimal commas"),
        (CSV.replace("7.25", '"7,25"'), 'whose decimal separator is "."'),
        (CSV.replace("7.25", '"7.25'), "Line 3: the row is not valid CSV"),
        (CSV[:-7], "Line 6 has 3 cells"),
        (CSV + CSV, "Line 7 repeats the header"),
        ("stroke,x,y,t_ms\n1,1,1,1\nTotal,1,1,1", "Line 3 is a summary row"),
        (
            build_table_with_column("down", 1, "maybe"),
            'Line 3: "maybe" in column "down" is not 1 or 0',
        ),
        (build_table_with_column("pen", "", ""), 'in column "pen" is not 1 or 0'),
        (build_table_with_column("down", 0, 0), '"down" marks every row as pen-up'),
        (build_table_with_column("button", 0, 0), '"button" marks every row as pen-up'),
        (
            build_table_with_column("stroke,button", "1,1", "1,0", "2,1"),
            'Line 3: "button" is 0 within a',
        ),
        (
            build_table_with_column("tool", "pen", "Eraser"),
            'Line 3: "Eraser" in column "tool" is an eraser',
        ),
        (
            build_table_with_column("input,tool", "pen,pen", "pen,eraser"),
            'in column "tool" is an eraser',
        ),
        (
            build_table_with_column("is_eraser", 0, 1),
            'Line 3: "1" in column "is_eraser" is an eraser',
        ),
        (
            build_table_with_column("altitude (deg)", 90, 600),
            'Line 3: "600" in column "altitude (deg)" is too',
        ),
        (
            build_table_with_column("azimuth (rad)", 6.284, 90),
            'Line 3: "90" in column "azimuth (rad)" is too',
        ),
        ("x (mm),y (m),t_ms\n1,1,1", "different units"),
        ("x (mm),y (himetric),t_ms\n1,1,1", "different units"),
        ("x,y,t\nmm,px,ms\n1,1,1", "different units"),
        (build_table_with_column("trace", 1, 2, 1), "Line 4 returns to an earlier trace"),
        (
            build_table_with_column("force", 0.5, 1.5),
            "Line 3: the pressure 1.5 is outside 0 to 1. Set `pressure_range`",
        ),
        (build_table_with_column("force", 5, -1), "Line 3: the pressure -1 is outside"),
        (build_table_with_column("force (5-5)", 5), "must have a minimum below its maximum"),
        (build_table("x,y,t_ms", *["1,1,1.70213E+12"] * 4), "lost its last digits"),
        (build_table("x,y,t_ms", *(f"1,1,{-t}" for t in range(9))), "run backwards"),
        (
            build_table("x,y,t", "1,1,10:15:02", "1,1,later"),
            'Line 3: "later" in column "t" is not a time',
        ),
        (CSV.encode() + b"\x81", "UTF-8"),
    ],
)
def test_read_table_error_names_the_cause(text, expected_message):
    assert expected_message in get_read_error("a.csv", text)


def test_read_table_reads_stroke_column_of_start_flags(tmp_path):
    rows = [f"{10 * k},{k},0,{flag}" for k, flag in enumerate("1001000")]
    (tmp_path / "a.csv").write_text("\n".join(["t (ms),x,y,stroke", *rows]))
    (trace,) = generator.read(tmp_path / "a.csv")
    assert [stroke["x"] for stroke in trace["strokes"]] == [[0, 1, 2], [3, 4, 5, 6]]


@pytest.mark.parametrize(
    ("heading", "time_format"), [("time", "10:15:0{}"), ("t (s)", "170000000{}")]
)
def test_read_table_rejects_times_truncated_to_seconds(tmp_path, heading, time_format):
    rows = [f"{time_format.format(k // 20)},{k},0" for k in range(50)]
    (tmp_path / "a.csv").write_text("\n".join([f"{heading},x,y", *rows]))
    with pytest.raises(generator.InputError, match="no fraction of a second"):
        generator.read(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("heading", "times"),
    [
        ("Time (mm:ss.fff)", ("00:00.000", "00:00.250")),
        ("Time [h:mm:ss.000]", ("1:00:00.000", "1:00:00.250")),
        ("time", ("75:00.000", "75:00.250")),
        ("time", ("00:01", "00:01.25")),
    ],
)
def test_read_table_accepts_spreadsheet_clock_formats(heading, times):
    text = build_table(f"x,y,{heading}", *(f"1,2,{time}" for time in times))
    assert read_channel("a.csv", text, "t") == [[0, 250]]


def test_read_lists_formats_for_file_that_is_not_text():
    assert "The readable formats are" in get_read_error("a.pdf", b"%PDF-1.4\n\x81\x8d\x90")


@pytest.mark.parametrize("heading", ["stroke", "trace"])
@pytest.mark.parametrize("cell", ["NaN", "#DIV/0!", "about 1"])
@pytest.mark.parametrize("index", [0, 3, 5])
def test_read_rejects_single_text_cell_among_group_numbers(heading, cell, index):
    cells = [1, 1, 1, 2, 2, 2]
    cells[index] = cell
    error = get_read_error("a.csv", build_table_with_column(heading, *cells))
    assert f'Line {index + 2}: "{cell}" in column "{heading}" is not a number' in error


@pytest.mark.parametrize(
    ("cells", "expected"), [("aab", [2, 1]), ("11aa", [2, 2]), (["a", "", ""], [3])]
)
def test_read_accepts_named_strokes(cells, expected):
    (trace,) = read_traces("a.csv", build_table_with_column("stroke", *cells))
    assert [len(stroke["x"]) for stroke in trace["strokes"]] == expected
