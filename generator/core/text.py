"""Escaping and quoting of user-supplied text for terminal output."""

from collections.abc import Sequence

_MAX_QUOTE_LENGTH = 40
_MAX_LIST_LENGTH = 12


def escape_control_characters(text: object) -> str:
    """Return `text` as one line, with non-printable characters as backslash escapes."""
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in str(text)
    )


def quote_text(text: str) -> str:
    """Return `text` escaped, truncated and in double quotes."""
    ellipsis = "..." if len(text) > _MAX_QUOTE_LENGTH else ""
    return f'"{escape_control_characters(text[:_MAX_QUOTE_LENGTH])}{ellipsis}"'


def quote_list(texts: Sequence[str]) -> str:
    """Return the first `texts`, quoted and comma-separated, with a count of any omitted."""
    quoted = ", ".join(map(quote_text, texts[:_MAX_LIST_LENGTH]))
    omitted_count = len(texts) - _MAX_LIST_LENGTH
    return f"{quoted} and {omitted_count:,} more" if omitted_count > 0 else quoted
