"""Where a file's traces and strokes start."""

import pytest

from tests.support.sample_files import build_inkml, get_read_error, read_channel, read_traces


def build_table(heading, cells):
    rows = (f"{index},0,{10 * index},{cell}\n" for index, cell in enumerate(cells))
    return f"x,y,t_ms,{heading}\n{''.join(rows)}"


def count_trace_samples(name, text):
    return [sum(len(s["x"]) for s in trace["strokes"]) for trace in read_traces(name, text)]


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("device", ["ipad", "iPad", "iPad", "i Pad", "iPad", "IPAD"], [6]),
        ("item", ["a", "a", "A", "A"], [2, 2]),
        ("forged", ["no"] * 8 + ["yes"] * 9 + ["no"] * 10, [8, 9, 10]),
        ("is_forged", ["no", "no", "yes", "yes"], [2, 2]),
        ("Device ID", "aabb", [2, 2]),
    ],
)
def test_read_table_starts_trace_where_label_changes(heading, cells, expected):
    assert count_trace_samples("a.csv", build_table(heading, cells)) == expected


@pytest.mark.parametrize(("heading", "run_length"), [("device", 2), ("writer", 20)])
def test_read_table_rejects_interleaved_traces(heading, run_length):
    text = build_table(heading, [cell for cell in "aba" for _ in range(run_length)])
    assert "returns to an earlier trace" in get_read_error("a.csv", text)


@pytest.mark.parametrize(
    ("true", "false"), [("True", "False"), ("1.0", "0.0"), ("1", ""), ("1.0e+00", "0.0e+00")]
)
def test_read_table_accepts_any_flag_as_stroke_start(true, false):
    text = build_table("stroke", [true, false, true, true, false, false])
    assert read_channel("a.csv", text, "x") == [[0, 1], [2], [3, 4, 5]]


@pytest.mark.parametrize("template", ["{}", "{}.0", "stroke {}"])
def test_read_table_rejects_descending_strokes_on_restarting_clock(template):
    rows = (f"{t},0,{t},{template.format(number)}\n" for number in (10, 9) for t in (0, 10, 20))
    assert "recurs or decreases" in get_read_error("a.csv", f"x,y,t_ms,stroke\n{''.join(rows)}")


@pytest.mark.parametrize(
    ("name", "header", "row_template"),
    [("a.csv", "x y t_ms pressure", "{0} 0 {1} {2}"), ("a.svc", "9", "{0} 0 {1} {2} 0 0 {2}")],
)
def test_read_finds_gaps_despite_leading_pen_up_rows(name, header, row_template):
    rows = [row_template.format(x, 10 * x, int(x > 1)) for x in (0, 1, 2, 3, 4, 20, 21, 22)]
    assert read_channel(name, "\n".join([header, *rows]), "x") == [[2, 3, 4], [20, 21, 22]]


@pytest.mark.parametrize(("name", "suffix"), [("U1S1.TXT", ""), ("a.txt", " 900 450 500")])
def test_read_does_not_take_stroke_numbers_for_svc2004_button(name, suffix):
    rows = (f"{index} 0 {10 * index} {1 + index // 2}{suffix}\n" for index in range(6))
    assert "`columns=" in get_read_error(name, f"6\n{''.join(rows)}")


def test_read_inkml_starts_trace_where_group_annotation_changes():
    stroke = "<trace>0 0 0,1 1 10</trace>"
    forgery = f'<traceGroup><annotation type="forged">yes</annotation>{stroke}</traceGroup>'
    text = build_inkml("X Y T", f'<annotation type="writer">Ann</annotation>{stroke * 2}{forgery}')
    assert [
        (trace["writer"], trace.get("forged"), len(trace["strokes"]))
        for trace in read_traces("a.inkml", text)
    ] == [("Ann", None, 2), ("Ann", True, 1)]
