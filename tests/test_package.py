"""The wheel, installed outside the checkout with no extras."""

import os
import subprocess
import sys
import venv
from importlib.metadata import PathDistribution, distribution
from zipfile import Path as ZipPath

import pytest
from packaging.requirements import Requirement

from generator.core.paths import SITE_SOURCE_DIRECTORY

pytestmark = pytest.mark.slow


def list_dependencies(package):
    """Yield the installed transitive dependencies of `package`, without extras."""
    for requirement in map(Requirement, package.requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (dependency := distribution(requirement.name))
            yield from list_dependencies(dependency)


@pytest.fixture(scope="module")
def run_wheel(tmp_path_factory):
    """Return a function that runs the wheel's command in an empty directory."""
    directory = tmp_path_factory.mktemp("package")
    build_command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={directory}",
    ]
    subprocess.run(build_command, cwd=SITE_SOURCE_DIRECTORY.parent, check=True)
    (wheel,) = directory.glob("*.whl")
    venv.create(directory / "venv", symlinks=True)

    # Symlink only the declared dependencies: no download, and the same versions.
    (packages,) = directory.glob("venv/lib/python*/site-packages")
    (metadata,) = (entry for entry in ZipPath(wheel).iterdir() if entry.name.endswith(".dist-info"))
    links = {
        file.parts[0]: dependency.locate_file(file.parts[0])
        for dependency in list_dependencies(PathDistribution(metadata))
        for file in dependency.files
    }
    for name in links.keys() - {"..", "__pycache__"}:
        (packages / name).symlink_to(links[name])

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pip = [sys.executable, "-m", "pip", "--python", directory / "venv"]
    subprocess.run(
        [*pip, "install", "--no-index", "--no-compile", wheel], env=environment, check=True
    )

    def run_command(*arguments):
        command = [directory / "venv/bin/unrepeatable", *arguments]
        return subprocess.run(
            command, cwd=directory, env=environment, capture_output=True, text=True, check=False
        )

    return run_command


@pytest.mark.parametrize(
    "command",
    [["build", "--out={}"], ["collect", "--out={}/index.html", "--prompt=a"]],
    ids=lambda command: command[0],
)
def test_wheel_writes_the_same_bytes_as_the_checkout(run_wheel, unrepeatable, tmp_path, command):
    pages = []
    for name, run in (("wheel", run_wheel), ("checkout", unrepeatable)):
        result = run(*(part.format(tmp_path / name) for part in command))
        assert (result.returncode, result.stderr) == (0, "")
        pages.append((tmp_path / name / "index.html").read_bytes())
    assert pages[0] == pages[1]


def test_study_names_the_missing_extra(run_wheel):
    result = run_wheel("study", "--out=results")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "numba" in line, "[study]" in line) == (2, True, True)
