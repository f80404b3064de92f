"""The entry point: registers the commands and converts errors to exit statuses."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from generator.cli.commands import build, collect, compare, convert, examine, init, serve, study
from generator.cli.console import print_error, print_text
from generator.core.errors import InputError

_COMMANDS: dict[str, Callable[..., None]] = {
    "init": init.run_command,
    "build": build.run_command,
    "serve": serve.run_command,
    "compare": compare.run_command,
    "convert": convert.run_command,
    "study": study.run_command,
    "examine": examine.run_command,
    "collect": collect.run_command,
}

app = typer.Typer(
    help="Build 'The Signature You Cannot Repeat', and compare handwriting as that page does.",
    epilog="Example: unrepeatable compare first.json second.json",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name, command in _COMMANDS.items():
    # These two reject extra arguments themselves, with a message that gives the correct usage.
    context_settings = {"allow_extra_args": name in ("build", "serve")}
    app.command(name, context_settings=context_settings)(command)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print_text(f"unrepeatable {version('unrepeatable')}")
        raise typer.Exit


@app.callback()
def _parse_global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Declare the options that precede a command. Their callbacks do the work."""


def run_app(arguments: Sequence[str] | None = None) -> None:
    """Run the command line `arguments` (default: `sys.argv`).

    Raises:
        SystemExit: Always, with the exit status. It is 2 for invalid input or an I/O error.
    """
    try:
        app(arguments)
    except InputError as error:
        print_error(error)
        sys.exit(2)
    except OSError as error:
        print_error(f"{error.filename or _detach_failed_stdout()}: {error.strerror or error}.")
        sys.exit(2)


def _detach_failed_stdout() -> str:
    """Discard any output that stdout cannot accept, and return the name of what failed."""
    try:
        sys.stdout.flush()
    except OSError:
        # Otherwise the interpreter would retry the flush at exit, and print its exception.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return "Standard output"
    return "I/O error"


def main() -> None:
    """Run the `unrepeatable` console script."""
    # Unlike the default action, SystemExit unwinds the stack, which deletes temporary files.
    signal.signal(signal.SIGTERM, lambda signal_number, _: sys.exit(128 + signal_number))
    run_app()
