"""Tables that are described by `columns` and `sample_rate`."""

import pytest

import generator
from tests.support.sample_files import (
    CASES_DIRECTORY,
    CSV,
    SVC,
    TRACE,
    get_read_error,
    read_channel,
    read_traces,
    read_warnings,
)

COLUMNS = "x,y,t (ms),pressure,stroke"
ROWS = CSV.partition("\n")[2]


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "5\n" + ROWS.replace(",", " "),
        "a,b,c,d,e\nRate 100\n5 2024\n" + ROWS,
        ROWS.replace(",", ";").replace(".", ","),
        "  " + ROWS.replace(",", "   ").replace("\n", " \r\n  "),
        ROWS.replace(",", "\t").encode("utf-16"),
        "\t" + ROWS.replace(",", "\t\t ").replace("\n", "\n\t"),
        "# x y t pressure stroke\n" + ROWS.replace(",", " "),
        "X, Y, Time, Pressure, Part\nSize: 5\n" + ROWS.replace(",", " "),
        CSV,
    ],
)
def test_read_table_skips_lines_before_first_row_of_numbers(text):
    assert read_traces("a.txt", text, columns=COLUMNS) == [TRACE]


@pytest.mark.parametrize("columns", ["x,y,t", "x,y,t,pressure,stroke,-"])
def test_read_table_rejects_columns_of_another_count(columns):
    assert "cells that `columns` names" in get_read_error("a.txt", ROWS, columns=columns)


def test_read_table_does_not_skip_first_row_for_an_invalid_value():
    assert 'Line 1: "#N/B"' in get_read_error("a.txt", "#N/B" + ROWS[2:], columns=COLUMNS)


def test_columns_meant_for_another_file_do_not_override_header_or_known_format():
    options = {"columns": "t,x,y,pressure,stroke", "time_unit": "s", "sample_rate": 5}
    assert read_traces("a.csv", CSV, **options) == [TRACE]
    assert "columns-ignored" in read_warnings("a.csv", CSV, **options)
    assert read_traces("a.txt", SVC, **options) == read_traces("a.txt", SVC)


def test_columns_skip_a_column_and_keep_the_header_s_units():
    assert read_channel("a.csv", CSV, "t", columns="x,y,t,-,stroke") == [[0, 8, 17], [100, 1001]]
    assert read_channel("a.csv", CSV, "pressure", columns="x,y,t,-,stroke") == [None, None]


def test_sample_rate_counts_pen_up_rows():
    text = "x,y,down\n0,0,1\n1,1,0\n2,2,1"
    assert read_channel("a.csv", text, "t", sample_rate=200) == [[0], [10]]


@pytest.mark.parametrize("columns", ["x,y,pressure", ["x", "y", "pressure"]])
def test_read_accepts_columns_as_text_or_list(columns):
    path = CASES_DIRECTORY / "no-time-column.hwr"
    (trace,) = generator.read(path, columns=columns, sample_rate=100)
    assert [stroke["t"][0] for stroke in trace["strokes"]] == [0, 160, 280]
