"""Runs `unrepeatable build` in a subprocess, for the preview server."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.core.text import escape_control_characters

# A new process picks up changes to the generator itself. -P keeps the working directory out of
# sys.path. -B writes no bytecode, which could hide a second edit within the same second.
_CLI_COMMAND = (sys.executable, "-P", "-B", "-c", "from generator.cli.main import main; main()")


@dataclass(frozen=True)
class BuildState:
    #: The page of the last successful build.
    html: bytes = b""
    #: Identifies that build, uniquely across restarts of the server.
    build_id: str = ""
    #: The error output of the latest build, or "" if it succeeded.
    error: str = ""
    #: The console message about the latest build.
    message: str = ""


def run_build(arguments: Sequence[str], previous_state: BuildState) -> BuildState:
    """Run `build` with `arguments`. On failure, the result keeps the page of `previous_state`."""
    with TemporaryDirectory() as output_directory:
        process = subprocess.run(
            [*_CLI_COMMAND, "build", f"--out={output_directory}", *arguments],
            capture_output=True,
            env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
            encoding="utf-8",
            check=False,
        )
        page_path = Path(output_directory, "index.html")
        if process.returncode or not page_path.exists():
            lines = process.stderr.splitlines() or [f"Exit status {process.returncode}."]
            error = "\n".join(map(escape_control_characters, lines))
            return replace(previous_state, error=error, message=f"The build failed:\n{error}")
        # The first line of stdout names the temporary file.
        message = "\n".join(["Built the page.", *process.stdout.splitlines()[1:]])
        return BuildState(page_path.read_bytes(), str(time.time_ns()), message=message)
