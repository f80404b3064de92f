"""The error type for invalid input."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from generator.core.messages import ERROR_MESSAGES, WORDS
from generator.core.placeholders import format_value, render_placeholders


class InputError(ValueError):
    """Invalid input. The message is one line that names the cause."""


def create_input_error(code: str, /, **values: object) -> InputError:
    """Return the error for `code` in `ERROR_MESSAGES`, with `values` in its placeholders."""
    return InputError(render_placeholders(ERROR_MESSAGES[code], values))


def describe_value(value: object) -> str:
    """Describe an untrusted JSON value for an error message, in a few printable characters."""
    descriptions: dict[str, str] = WORDS["actual_values"]
    if value is None:
        return descriptions["missing"]
    if isinstance(value, bool):
        return format_value(value)
    if isinstance(value, str):
        return f'"{value}"' if re.fullmatch(r"[ -~]{0,40}", value) else descriptions["string"]
    if isinstance(value, int | float):
        if not abs(value) <= 2**53 - 1:
            return descriptions["huge_number"]
        text = format_value(value)
        if float(text) == value:
            return text
        return render_placeholders(descriptions["rounded_number"], {"number": text})
    if isinstance(value, list):
        return descriptions["list" if value else "empty_list"]
    return descriptions["object"]


@contextmanager
def prefix_errors_with_path(path: str | PathLike[str]) -> Iterator[None]:
    """Re-raise any `InputError` or `OSError` as an `InputError` that starts with `path`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except IsADirectoryError:
        raise InputError(f"{path}: expected a file, got a directory.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None
