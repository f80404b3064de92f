"""Hidden staging directories, in which output is written before it replaces its target."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NAME_FORMAT = ".unrepeatable-{}.tmp"
_LOCK_NAME = "lock"


@contextmanager
def create_staging_directory(parent: Path) -> Iterator[Path]:
    """Yield a new directory in `parent`, and delete it on exit.

    The directory is locked while in use. Any unlocked one in `parent` was left by a killed process,
    and is deleted first.

    Raises:
        OSError: The directory cannot be created.
    """
    for stale_directory in parent.glob(_NAME_FORMAT.format("*")):
        with suppress(OSError):
            with (stale_directory / _LOCK_NAME).open("r+b") as lock_file:
                _lock_file(lock_file)
            (stale_directory / _LOCK_NAME).unlink()
            shutil.rmtree(stale_directory)
    directory = parent / _NAME_FORMAT.format(os.urandom(8).hex())
    try:
        directory.mkdir()
        with (directory / _LOCK_NAME).open("wb") as lock_file:
            # On a file system without locks, no other process can delete the directory either.
            with suppress(OSError):
                _lock_file(lock_file)
            yield directory
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def _lock_file(file: BinaryIO) -> None:
    """Lock `file` until it is closed. Raise `OSError` if it is already locked."""
    # Windows needs no lock, because it refuses to unlink an open file.
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
