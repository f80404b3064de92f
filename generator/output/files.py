"""Atomic file output, and the overwrite policy of every command."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from generator.core.errors import InputError, prefix_errors_with_path
from generator.output.staging import create_staging_directory

_CHARSET_TAG = '<meta charset="utf-8">\n'
#: The length of the file prefix that is searched for a generator pattern.
_HEADER_BYTE_COUNT = 65_536


def write_html_page(path: Path, html: str, command: str, force: bool = False) -> None:
    """Write `html` to `path` atomically, with a generator tag for `command`.

    Raises:
        InputError: `path` cannot be written, or it is non-empty, lacks that tag and `force` is
            false.
    """
    generator_tag = f'<meta name="generator" content="unrepeatable {command}">'
    validate_overwrite(path, force=force, generator_pattern=re.escape(generator_tag.encode()))
    write_text_atomically(path, html.replace(_CHARSET_TAG, f"{_CHARSET_TAG}{generator_tag}\n", 1))


def validate_overwrite(path: Path, *, force: bool, generator_pattern: bytes | None = None) -> None:
    """Check that an output file may be written to `path`.

    Args:
        path: The output path.
        force: Whether any existing regular file may be overwritten.
        generator_pattern: A regular expression that identifies the command's own earlier output
            by its first 64 KiB. A file that matches it, or an empty file, may be overwritten
            without `force`. If None, every existing file requires `force`.

    Raises:
        InputError: `path` cannot be a regular file, or overwriting it requires `force`. The
            message starts with `path`.
    """
    with prefix_errors_with_path(path):
        validate_output_path(path)
        if force:
            return
        if generator_pattern is None:
            if os.path.lexists(path):
                raise InputError("The file exists. Use `force` to overwrite it.")
        elif _has_foreign_content(path, generator_pattern):
            raise InputError(
                "The file exists and is not an output of this command. Use `force` to overwrite it."
            )


def _has_foreign_content(path: Path, generator_pattern: bytes) -> bool:
    """Return whether `path` is a non-empty file whose header lacks `generator_pattern`."""
    if not path.exists():
        return False
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTE_COUNT)
    return bool(header) and not re.search(generator_pattern, header)


def write_text_atomically(path: Path, text: str) -> None:
    """Write `text` to `path` as UTF-8. On failure, raise `InputError` and leave `path` as it is."""
    write_files_atomically({path: [text]})


def write_files_atomically(chunks_by_path: Mapping[Path, Iterable[str]]) -> None:
    """Write each path's text chunks as UTF-8, replacing either all of the files or none.

    Missing parent directories are created. A replaced file keeps its permissions. If a path is a
    symbolic link, its target is replaced.

    Raises:
        InputError: A path cannot be written or replaced. The message starts with that path.
    """
    with ExitStack() as stack:
        staged_files = [_stage_file(path, chunks, stack) for path, chunks in chunks_by_path.items()]
        _replace_targets(staged_files)


def validate_writable(paths: Iterable[Path]) -> None:
    """Raise `InputError` unless each of `paths` can be written. Only directories are created."""
    with ExitStack() as stack:
        for path in paths:
            _stage_file(path, (), stack)


class _StagedFile(NamedTuple):
    #: The path as given, for error messages.
    path: Path
    target_path: Path
    new_path: Path
    backup_path: Path


def _stage_file(path: Path, chunks: Iterable[str], stack: ExitStack) -> _StagedFile:
    """Write `chunks` to a temporary file that exists until `stack` closes."""
    with prefix_errors_with_path(path):
        validate_output_path(path)
        target_path = Path(os.path.realpath(path))
        target_path.parent.mkdir(parents=True, exist_ok=True)
        directory = stack.enter_context(create_staging_directory(target_path.parent))
        staged_file = _StagedFile(path, target_path, directory / "new", directory / "old")
        with staged_file.new_path.open("wb") as file:
            if target_path.exists():
                _copy_permissions(target_path, staged_file.new_path)
            # JSON input can contain a lone surrogate, which UTF-8 cannot encode.
            file.writelines(chunk.encode(errors="backslashreplace") for chunk in chunks)
    return staged_file


def _copy_permissions(source_path: Path, destination_path: Path) -> None:
    """Copy the group and the mode, as far as the user and the file system allow."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.chown(destination_path, -1, source_path.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(source_path, destination_path)


def _replace_targets(staged_files: Sequence[_StagedFile]) -> None:
    # Several renames are not atomic. The old files are therefore moved away first, which detects a
    # locked file, and means that not even a kill leaves old and new files side by side.
    renames = [
        (file.path, file.target_path, file.backup_path)
        for file in staged_files
        if len(staged_files) > 1 and file.target_path.exists()
    ]
    renames += [(file.path, file.new_path, file.target_path) for file in staged_files]
    with ExitStack() as rollback:
        for path, source_path, destination_path in renames:
            if len(renames) > 1:
                rollback.callback(_undo_rename, source_path, destination_path)
            with prefix_errors_with_path(path):
                source_path.replace(destination_path)
        rollback.pop_all()


def _undo_rename(source_path: Path, destination_path: Path) -> None:
    if not source_path.exists():
        destination_path.replace(source_path)


def validate_output_path(path: Path) -> None:
    """Raise `InputError` if a regular file cannot be created at `path`."""
    if path.exists() and not path.is_file():
        file_type = "a directory" if path.is_dir() else "a device or a pipe"
        raise InputError(f"Expected a file as the output, got {file_type}.")
    for parent in path.parents:
        if parent.exists() and not parent.is_dir():
            raise InputError(f"Expected a directory at {parent}, got a file.")
