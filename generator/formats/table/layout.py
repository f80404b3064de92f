"""The search for a table's header, which is in the file or given by the `columns` option."""

import re
from collections.abc import Sequence

from generator.core.errors import InputError
from generator.core.text import quote_list
from generator.core.trace import COLUMNS
from generator.core.warnings import InputWarning
from generator.formats.options import ReadOptions
from generator.formats.source import UnknownFormatError
from generator.formats.table.delimiter import (
    DELIMITERS,
    HeaderCandidate,
    generate_header_candidates,
)
from generator.formats.table.header import classify_heading

_NUMBER_PATTERN = re.compile(r"\s*[-+\u2212]?[.,]?[0-9][0-9.,]*+([eE][-+]?[0-9]+)?\s*")
_HINT = 'Add a header such as "x,y,t (ms)", or name the columns, as in `columns=x,y,t,pressure`.'


def find_header(
    lines: Sequence[str], options: ReadOptions
) -> tuple[HeaderCandidate, list[InputWarning]]:
    """Return the header of `lines`, and a warning if it overrides `options.columns`."""
    required_roles = {"x", "y"} if options.sample_rate else {"x", "y", "t"}
    header, missing_roles = None, required_roles
    for candidate in generate_header_candidates(lines, DELIMITERS + " "):
        roles = {classify_heading(cell).role for cell in candidate.cells}
        if len(required_roles - roles) < len(missing_roles):
            header, missing_roles = candidate, required_roles - roles
        if not missing_roles:
            if options.columns:
                return _apply_columns(lines, candidate, options.columns)
            return candidate, []
    if options.columns:
        if first_row := find_first_row(lines, options.columns):
            return first_row, []
        raise InputError(
            f"No row of numbers has the {len(options.columns)} cells that `columns` names. "
            "Name every column, with - for each one to skip."
        )
    if header is None:
        raise UnknownFormatError(f"No header row names the x, y and time columns. {_HINT}")
    names = " or ".join("time" if role == "t" else role for role in "xyt" if role in missing_roles)
    hint = _HINT + (" If there are no times, set `sample_rate`." if "t" in missing_roles else "")
    raise InputError(
        f"Line {header.line_number}: no {names} column is among {quote_list(header.cells)}. {hint}"
    )


def find_first_row(lines: Sequence[str], names: Sequence[str]) -> HeaderCandidate | None:
    """Return `names` as a header above the first row of numbers that has their count."""
    indices = [
        index for index, name in enumerate(names) if classify_heading(name).role in ("x", "y")
    ]
    for line_number, delimiter, cells in generate_header_candidates(lines, DELIMITERS + " "):
        has_count = len(cells) >= len(names) and not "".join(cells[len(names) :]).strip()
        numeric = {index for index, cell in enumerate(cells) if _NUMBER_PATTERN.fullmatch(cell)}
        # A row of mostly numbers is not skipped for an invalid x or y, which must be reported.
        if has_count and (numeric.issuperset(indices) or 2 * len(numeric) > len(names)):
            return HeaderCandidate(line_number - 1, delimiter, list(names))
    return None


def _apply_columns(
    lines: Sequence[str], header: HeaderCandidate, names: Sequence[str]
) -> tuple[HeaderCandidate, list[InputWarning]]:
    """Rename the cells of a complete `header`, unless `names` must be meant for another file."""
    # NumPy writes the header as a comment.
    if header.cells[0] == "#" and len(header.cells) > len(names):
        header = header._replace(cells=header.cells[1:])
    pairs = list(
        zip(map(classify_heading, header.cells), map(classify_heading, names), strict=False)
    )
    has_count = len(pairs) == len(names) and not "".join(header.cells[len(names) :]).strip()
    if not has_count or any(
        old.role in (*COLUMNS, "stroke") and new.role not in (old.role, "") for old, new in pairs
    ):
        return header, [InputWarning("columns-ignored")]
    cells = [
        old.text
        if old.role == new.role and (old.unit or old.value_range or old.y_axis)
        else new.text
        for old, new in pairs
    ]
    # A count may follow the header. A row of units, which has several cells, is not skipped.
    next_line = "".join(lines[header.line_number : header.line_number + 1]).strip()
    if len(next_line.split(header.delimiter)) < len(names):
        header = find_first_row(lines, names) or header
    return header._replace(cells=cells), []
