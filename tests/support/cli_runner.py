"""Runs the command line in-process, which avoids the interpreter's startup and import time."""

import json
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess

import pytest

from generator.cli.main import run_app


def run_cli(directory, *arguments):
    """Run `unrepeatable` with `arguments` in `directory`, and return a `CompletedProcess`."""
    arguments = [str(argument) for argument in arguments]
    with (
        chdir(directory),
        redirect_stdout(StringIO()) as stdout,
        redirect_stderr(StringIO()) as stderr,
        pytest.raises(SystemExit) as exit_info,
    ):
        run_app(arguments)
    return CompletedProcess(arguments, exit_info.value.code, stdout.getvalue(), stderr.getvalue())


def write_pair_files(directory, files):
    """Write `files` (bytes, text or JSON values, by name), and return their --pair arguments."""
    for name, content in files.items():
        data = json.dumps(content) if isinstance(content, dict | list) else content
        (directory / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return [f"--pair={directory / name}" for name in files]


def build_page(directory, files, *arguments):
    """Run `build` in `directory` with `files` as the pair, and return the path of the page."""
    result = run_cli(directory, "build", *write_pair_files(directory, files), *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return directory / "build" / "index.html"
