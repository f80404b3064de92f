import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command

from generator.cli.console import OPTION_NAMES, print_error
from generator.cli.main import app
from tests.support.cli_runner import run_cli

SIGTERM_SCRIPT = """
import pathlib, signal
from generator.cli.main import app, main
from generator.output.files import write_files_atomically

@app.command("terminate")
def terminate_during_write():
    write_files_atomically({pathlib.Path("output"): map(signal.raise_signal, [signal.SIGTERM])})

main()
"""


def test_version_option_prints_the_package_version(tmp_path):
    result = run_cli(tmp_path, "--version")
    assert (result.returncode, result.stdout) == (0, f"unrepeatable {version('unrepeatable')}\n")


def test_main_deletes_temporary_files_on_sigterm(tmp_path):
    command = [sys.executable, "-c", SIGTERM_SCRIPT, "terminate"]
    result = subprocess.run(command, cwd=tmp_path, check=False)
    assert (result.returncode, list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [])


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Set `time_unit`, or use `force`.", "Set --time-unit, or use --force."),
        (
            "Use `time_unit=s` or `pressure_range=0:1`.",
            "Use --time-unit s or --pressure-range 0:1.",
        ),
        ("`draft`.json: time_unit", "`draft`.json: time_unit"),
        ("`force`.json: use `force`.", "`force`.json: use --force."),
        ('Got "a `force` b", so set `gap`.', 'Got "a `force` b", so set --gap.'),
        ('5" pad.csv: set `gap` for "x".', '5" pad.csv: set --gap for "x".'),
        ("a\nb\x1b[0m", r"a\nb\x1b[0m"),
    ],
)
def test_print_error_formats_option_names_and_escapes_control_characters(capsys, message, expected):
    print_error(message)
    assert capsys.readouterr() == ("", f"{expected}\n")


def test_option_names_are_options_of_a_command():
    commands = get_command(app).commands.values()
    options = {name for command in commands for option in command.params for name in option.opts}
    assert set(OPTION_NAMES.values()) <= options


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="requires /dev/full")
@pytest.mark.parametrize("option", ["--version", "--help"])
def test_main_reports_a_full_standard_output_in_one_line(option):
    command = [sys.executable, "-c", "from generator.cli.main import main; main()", option]
    with Path("/dev/full").open("w") as full_device:
        result = subprocess.run(command, stdout=full_device, stderr=subprocess.PIPE, check=False)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, line.endswith(b": No space left on device.")) == (2, True)
