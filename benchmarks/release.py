"""The release that benchmarks compare against, extracted from the repository's history."""

import io
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE_COMMIT = "c496e4f"
PROJECT_ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Release:
    directory: Path

    @property
    def command(self) -> list[str]:
        """The arguments that run the release's `unrepeatable`, with the installed dependencies."""
        setup = f"import sys; sys.path.insert(0, {str(self.directory)!r})"
        return [sys.executable, "-c", f"{setup}; from generator.cli import main; main()"]

    def build_page(self) -> Path:
        """Build the release's page, and return its path."""
        subprocess.run(
            [*self.command, "build", "--force"], cwd=self.directory, check=True, capture_output=True
        )
        return self.directory / "build" / "index.html"


@contextmanager
def extract_release() -> Iterator[Release]:
    """Extract `RELEASE_COMMIT` into a temporary directory. Exit if the clone lacks that commit."""
    command = ["git", "archive", "--format=zip", RELEASE_COMMIT]
    result = subprocess.run(command, cwd=PROJECT_ROOT, check=False, capture_output=True)
    if result.returncode:
        sys.exit(f"Expected a full git clone, with commit {RELEASE_COMMIT} to compare against.")
    with TemporaryDirectory() as directory, zipfile.ZipFile(io.BytesIO(result.stdout)) as archive:
        archive.extractall(directory)
        yield Release(Path(directory))
