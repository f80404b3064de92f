import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.output.csv_escaping import escape_formula, format_csv_row, unescape_formula

CELLS = st.text("a=+-@'\";,\t\r\n ", max_size=8)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("a-b", "a-b"), ("=1", "'=1"), ("a;b", '"a;b"'), ("a;=2+2", '"a;\'=2+2"'), ('"', '""""')],
)
def test_format_csv_row_quotes_and_escapes(cell, expected):
    assert format_csv_row([cell]) == expected


@given(CELLS)
def test_unescape_formula_inverts_escape_formula(cell):
    assert unescape_formula(escape_formula(cell)) == cell


@given(CELLS, st.sampled_from(",;\t"))
def test_format_csv_row_yields_no_formula_for_any_delimiter(cell, delimiter):
    text = format_csv_row(["a", cell, "b"])
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    assert not any(part.strip().startswith(tuple("=+-@")) for row in rows for part in row)
