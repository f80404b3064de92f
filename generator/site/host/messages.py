"""A host's `content/messages.toml`, merged over the stock messages."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from generator.core.errors import InputError
from generator.core.placeholders import list_formats
from generator.site.host.source_file import TomlFile, describe_unknown_name

#: Wider than a valid placeholder, so that a translated or capitalized name is an error too.
_PLACEHOLDER = re.compile(r"\{(?P<path>[\w@][\w.@]*)(?::(?P<format>\w+))?\}")


def merge_messages(stock_messages: Mapping[str, Any], file: TomlFile) -> dict[str, Any]:
    """Return `stock_messages` with the strings of `file` in place of theirs.

    Raises:
        InputError: `file` has an unknown message, placeholder or format, or a mistyped value.
    """
    formats = list_formats(stock_messages)

    def merge_value(stock: Any, value: Any, keys: tuple[str, ...]) -> Any:
        with file.locate_errors(keys):
            _validate_type(stock, value, keys)
        if isinstance(stock, list):
            return [merge_value(*items, keys) for items in zip(stock, value, strict=True)]
        if isinstance(stock, dict):
            return stock | {key: merge_entry(stock, value, (*keys, key)) for key in value}
        return value

    def merge_entry(stock: Mapping[str, Any], table: dict[str, Any], keys: tuple[str, ...]) -> Any:
        key = keys[-1]
        if key not in stock:
            with file.locate_errors(keys):
                # A valid key under the wrong table is a likely mistake, so the names are in full.
                names = _list_names(stock_messages) if keys[1:] else stock
                raise InputError(describe_unknown_name("message", ".".join(keys), names))
        merged = merge_value(stock[key], table[key], keys)
        if isinstance(merged, str):
            for placeholder in _PLACEHOLDER.finditer(merged):
                with file.locate_errors(keys, placeholder[0]):
                    _validate_placeholder(placeholder, stock[key], formats)
        return merged

    merged_messages: dict[str, Any] = merge_value(stock_messages, file.parse_table(), ())
    return merged_messages


def validate_format(name: str | None, formats: list[str]) -> None:
    """Raise `InputError` unless `name` is None, a number of decimals or one of `formats`."""
    if name and name not in formats and not re.fullmatch("[0-9]", name):
        raise InputError(describe_unknown_name("placeholder format", name, formats))


def _validate_type(stock: Any, value: Any, keys: tuple[str, ...]) -> None:
    if type(value) is type(stock) and not (isinstance(stock, list) and len(stock) != len(value)):
        return
    expected = "a table" if isinstance(stock, dict) else "a string"
    if isinstance(stock, list):
        expected = f"a list of {len(stock)} items"
    raise InputError(f"{'.'.join(keys)} must be {expected}, got {value!r}.")


def _validate_placeholder(placeholder: re.Match[str], stock_text: str, formats: list[str]) -> None:
    paths = [match["path"] for match in _PLACEHOLDER.finditer(stock_text)]
    if placeholder["path"] not in paths:
        message = describe_unknown_name("placeholder", placeholder["path"], paths)
        raise InputError(message if paths else f"{message} This message has no placeholders.")
    validate_format(placeholder["format"], formats)


def _list_names(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        yield prefix + key
        if isinstance(value, dict):
            yield from _list_names(value, f"{prefix}{key}.")
