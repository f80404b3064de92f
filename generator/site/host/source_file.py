"""A host's text file, and errors that point to one of its lines."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.text import quote_text


def describe_unknown_name(kind: str, name: str, valid_names: Iterable[str]) -> str:
    """Return an error message for the unknown `name`, with the nearest of `valid_names`."""
    nearest_names = get_close_matches(name, list(valid_names), n=1, cutoff=0)
    suggestion = f" The nearest valid name is {nearest_names[0]}." if nearest_names else ""
    return f"Unknown {kind} {quote_text(name)}.{suggestion}"


@dataclass(frozen=True)
class SourceFile:
    """The path and the text of a file that a host wrote."""

    path: Path
    text: str

    @classmethod
    def read_path(cls, path: Path) -> Self:
        """Read `path`. Raise `InputError` if it is unreadable or not UTF-8."""
        try:
            with prefix_errors_with_path(path):
                return cls(path, path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError as error:
            line_number = error.object.count(b"\n", 0, error.start) + 1
            raise cls(path, "").create_error(
                line_number, "The file is not UTF-8 text. Save it as UTF-8."
            ) from None

    def create_error(self, line_number: int | None, message: object) -> InputError:
        """Return an error that starts with the path and, if it is known, the line number."""
        location = f"{self.path}:{line_number}" if line_number else self.path
        return InputError(f"{location}: {message}")

    def find_line(self, *texts: str, start_line: int = 1) -> int | None:
        """Return the first line from `start_line` with the first of `texts` that occurs there."""
        lines = list(enumerate(self.text.split("\n"), 1))[start_line - 1 :]
        return next((number for text in texts for number, line in lines if text in line), None)


class TomlFile(SourceFile):
    """A host's TOML file."""

    def parse_table(self) -> dict[str, Any]:
        """Return the file's content. Raise `InputError` if it is not valid TOML."""
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            match = re.search(r"at line (\d+)", str(error))
            line_number = int(match[1]) if match else self.text.rstrip().count("\n") + 1
            raise self.create_error(line_number, f"Invalid TOML: {error}.") from None

    @contextmanager
    def locate_errors(self, keys: Sequence[str], value_text: str = "") -> Iterator[None]:
        """Prefix any `InputError` with the line of the key path `keys`, or of its `value_text`."""
        try:
            yield
        except InputError as error:
            key_line = self._find_key_line(keys)
            line_number = key_line and self.find_line(value_text, "", start_line=key_line)
            raise self.create_error(line_number, error) from None

    def _find_key_line(self, keys: Sequence[str]) -> int | None:
        # tomllib reports no positions. An occurrence of the name is the key if renaming it works.
        for match in re.finditer(re.escape(keys[-1]), self.text):
            with suppress(tomllib.TOMLDecodeError, KeyError):
                table = tomllib.loads(f"{self.text[: match.end()]}_{self.text[match.end() :]}")
                for key in (*keys[:-1], f"{keys[-1]}_"):
                    table = table[key]
                return self.text.count("\n", 0, match.start()) + 1
        return None
