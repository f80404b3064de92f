"""Console output, and the translation of parameter names to option names."""

import re
import sys
from collections.abc import Iterable

import typer

from generator.core.text import escape_control_characters

#: The command-line option for each parameter that a library message may name in backticks.
OPTION_NAMES = {
    "azimuth_origin": "--azimuth-origin",
    "columns": "--columns",
    "consent": "--consent",
    "cost": "--cost",
    "decimal": "--decimal",
    "force": "--force",
    "gap": "--gap",
    "input": "--input",
    "instructions": "--instructions",
    "manifest": "--manifest",
    "matcher": "--matcher",
    "output_directory": "--out",
    "output_path": "--out",
    "port": "--port",
    "preset": "--preset",
    "pressure_range": "--pressure-range",
    "prompts": "--prompt",
    "repetitions": "--repetitions",
    "sample_rate": "--sample-rate",
    "source": "--source",
    "threads": "--threads",
    "time_unit": "--time-unit",
    "title": "--title",
    "trace": "--trace",
    "y_axis": "--y-axis",
}
_QUOTED_TEXT_OR_PARAMETER = re.compile(
    rf"""
    (?<![^\s(])
    (?: ".*?" | `(?P<name>{"|".join(OPTION_NAMES)})(?:=(?P<value>[^`]+))?` )
    (?=[.,:;?)]*(?:\s|$))
    """,
    re.VERBOSE,
)


def format_option_names(message: str) -> str:
    """Return `message` with each backticked parameter of `OPTION_NAMES` spelled as an option.

    For example, "`time_unit=s`" becomes "--time-unit s". A user's text, in double quotes or as
    part of a file name, is unchanged.
    """

    def format_option(match: re.Match[str]) -> str:
        if not match["name"]:
            return match[0]
        option = OPTION_NAMES[match["name"]]
        return f"{option} {match['value']}" if match["value"] else option

    return _QUOTED_TEXT_OR_PARAMETER.sub(format_option, message)


def print_text(text: str) -> None:
    """Print `text` to stdout, with backslash escapes for characters that stdout cannot encode."""
    # `sys.stdout` is None if the process started with it closed.
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def print_lines(lines: Iterable[str]) -> None:
    """Print each of `lines` to stdout as one line, with control characters escaped."""
    for line in lines:
        print_text(escape_control_characters(line))


def print_error(message: object) -> None:
    """Print `message` to stderr as one line, with option names and escaped control characters."""
    print(escape_control_characters(format_option_names(str(message))), file=sys.stderr)
