"""The words that tables and manifests accept as true and false."""

import re
from collections.abc import Mapping

from generator.formats.parsing.columns import Column

BOOLEAN_WORDS = {
    **dict.fromkeys(("1", "true", "t", "yes", "y", "on"), True),
    **dict.fromkeys(("0", "false", "f", "no", "n", "off"), False),
}
#: A bare "f" could mean false or forged.
FORGED_WORDS = {word: value for word, value in BOOLEAN_WORDS.items() if word != "f"}
FORGED_WORDS |= {"forged": True, "forgery": True, "genuine": False}


def parse_boolean(text: str, words: Mapping[str, bool]) -> bool | None:
    """Return the value of `text` in `words`, or None if it is not one of them.

    Case, surrounding whitespace and a zero fraction, as in "1.0" or "1.0e+00", are ignored.
    """
    return words.get(re.sub("[.,]0+(e[-+]?0+)?$", "", text.strip().lower()))


def parse_flag(cell: str, column: Column, words: Mapping[str, bool]) -> bool:
    """Return the value in `words` of `cell`, which is in `column`, or raise `InputError`."""
    if (value := parse_boolean(cell, words)) is None:
        choices = "yes or no, forged or genuine" if "forged" in words else "1 or 0, true or false"
        raise column.create_cell_error(cell, f"is not {choices}.")
    return value


def parse_flags(column: Column, extra_words: Mapping[str, bool]) -> list[bool]:
    """Return each cell as one of `BOOLEAN_WORDS` or `extra_words`, or raise `InputError`."""
    words = {**BOOLEAN_WORDS, **extra_words}
    values = {cell: parse_flag(cell, column, words) for cell in dict.fromkeys(column.cells)}
    return [values[cell] for cell in column.cells]
