"""Plain-text tables for the terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from generator.core.text import escape_control_characters

#: Wide enough that no cell is wrapped or truncated, whatever the terminal's width.
_MAX_WIDTH = 10_000


def format_table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> list[str]:
    """Return a header line and one aligned line per row. Cells are literal text, not markup."""
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(escape_control_characters(cell)) for cell in row))
    lines = Console(width=_MAX_WIDTH).render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]
