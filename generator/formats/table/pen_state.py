"""Interpretation of a table's pen-down, pen-up, button and eraser columns."""

from itertools import compress, groupby, pairwise
from operator import itemgetter, or_

from generator.core.errors import InputError
from generator.core.text import quote_text
from generator.core.warnings import InputWarning
from generator.formats.checks.pen_lifts import validate_pen_flag
from generator.formats.options import ReadOptions
from generator.formats.parsing.booleans import parse_flags
from generator.formats.table.channels import parse_pen_channel
from generator.formats.table.parser import Table

#: For each row, whether the pen is down and whether a stroke starts.
PenStates = tuple[list[bool], list[bool]]


def parse_pen_states(
    table: Table, separator: str, options: ReadOptions
) -> tuple[PenStates | None, list[InputWarning]]:
    """Return the states that a flag or button column gives, if any, and warnings.

    Raises:
        InputError: The column is invalid or ambiguous, or marks every row as pen-up.
    """
    if not (role := next((key for key in ("down", "up", "button") if key in table.indices), None)):
        return None, []
    column, down_value = table.get_column(role), role != "up"
    flags = parse_flags(column, {"down": down_value, "up": not down_value})
    pen_down, pressed = (
        [flag == down_value for flag in flags],
        _find_pressed(table, separator, options),
    )
    states: PenStates | None = pen_down, [False] * len(flags)
    if role == "button":
        states = _interpret_button(table, pen_down, pressed)
    elif pressed:
        validate_pen_flag(column.name, pen_down, pressed)
    values = {"column": quote_text(column.name), "row_count": len(flags)}
    if states is None:
        return None, [InputWarning("side-button-dropped", values)]
    if (count := states[0].count(False)) == len(flags):
        raise InputError(
            f"The column {values['column']} marks every row as pen-up, so the table has no "
            "strokes. If it has another meaning, skip it with `columns`."
        )
    return states, [InputWarning("pen-up-rows-dropped", values | {"count": count})] if count else []


def _find_pressed(table: Table, separator: str, options: ReadOptions) -> list[bool] | None:
    """Return whether each row has pressure, or None if pressure is absent or constant."""
    if "pressure" not in table.indices:
        return None
    pressure = parse_pen_channel(table, "pressure", separator)
    minimum, _ = pressure.value_range or options.pressure_range or (0, 1)
    pressed = [value is not None and value > minimum for value in pressure.values]
    return pressed if len(set(pressure.values)) > 1 and any(pressed) else None


def _interpret_button(
    table: Table, buttons: list[bool], pressed: list[bool] | None
) -> PenStates | None:
    """Read `buttons` as a tip switch or as SVC2004 stroke starts. Return None for a side button."""
    no_starts = [False] * len(buttons)
    if pressed:
        pen_down = list(map(or_, buttons, pressed))
        adjacent_buttons = map(or_, [False, *buttons], [*buttons[1:], False])
        # A tip switch may disagree with the pressure only at the first or last row of a stroke.
        if not all(compress(map(or_, buttons, adjacent_buttons), pressed)):
            return None
        rows = zip(buttons, [*pen_down[1:], False], strict=True)
        starts = [not button and is_next_down for button, is_next_down in rows]
        return pen_down, no_starts if "stroke" in table.indices else starts
    if "stroke" in table.indices:
        return _interpret_button_with_strokes(table, buttons)
    # In the SVC2004 convention the first row is 0, and a 1 follows each 0 except for a dot.
    if not buttons[0] and 2 * list(pairwise(buttons)).count((False, True)) > buttons.count(False):
        return [True] * len(buttons), [not button for button in buttons]
    return buttons, no_starts


def _interpret_button_with_strokes(table: Table, buttons: list[bool]) -> PenStates | None:
    stroke_ids = table.get_column("stroke").cells
    rows = zip(stroke_ids, buttons, table.line_numbers, strict=True)
    strokes = [list(group) for stroke_id, group in groupby(rows, itemgetter(0)) if stroke_id]
    zero_lines = [number for stroke in strokes for _, button, number in stroke[1:] if not button]
    if not zero_lines:
        return list(map(or_, buttons, map(bool, stroke_ids))), [False] * len(buttons)
    # Hover may have its own stroke number, but two consecutive strokes cannot both be hover.
    all_zero = [not any(button for _, button, _ in stroke) for stroke in strokes]
    if all(all_zero) or (True, True) in pairwise(all_zero):
        return None
    raise InputError(
        f"Line {zero_lines[0]}: {quote_text(table.get_heading('button').text)} is 0 within a "
        'stroke. With `columns`, name it "pen_down" if 0 means pen-up, or else skip it.'
    )


def reject_eraser_rows(table: Table) -> None:
    """Raise `InputError` for an eraser row. Dropping it would leave the erased ink in the trace."""
    for index, heading in enumerate(table.headings):
        if heading.role in ("input", "eraser"):
            column = table.get_column_at(index)
            flags = ["eraser" in cell.lower() for cell in column.cells]
            if heading.role == "eraser":
                flags = parse_flags(column, {"": False})
            if cell := next(compress(column.cells, flags), None):
                reason = "is an eraser. Remove its rows, and the ink that it erased."
                raise column.create_cell_error(cell, reason)
