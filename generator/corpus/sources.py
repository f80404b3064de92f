"""The files in a directory or ZIP archive, each read only up to the size limit."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.trace import MAX_BYTES
from generator.core.validation import validate_file_size

_ZIP_UTF8_FLAG = 0x800


class Source(NamedTuple):
    #: Relative to the corpus.
    path: PurePosixPath
    #: Returns the file's declared size, or raises `InputError`.
    get_size: Callable[[], int]
    #: Returns at most the given number of bytes, or raises `InputError`.
    read_prefix: Callable[[int], bytes]

    def read_bytes(self) -> bytes:
        """Return the content, or raise `InputError` if it is unreadable or exceeds `MAX_BYTES`."""
        validate_file_size(self.get_size())
        return self.read_prefix(MAX_BYTES + 1)


@contextmanager
def open_sources(corpus_path: Path, excluded_directory: Path | None) -> Iterator[list[Source]]:
    """Yield the files of a corpus, except hidden files and those in `excluded_directory`.

    `corpus_path` is a directory, a ZIP archive or one file.

    Raises:
        InputError: `corpus_path`, or a directory in it, cannot be opened.
    """
    with prefix_errors_with_path(corpus_path):
        corpus_path.stat()
    if corpus_path.is_dir():
        yield list(
            _walk_directory(corpus_path, excluded_directory and excluded_directory.resolve())
        )
    elif corpus_path.suffix.lower() == ".zip":
        with prefix_errors_with_path(corpus_path):
            archive = _open_archive(corpus_path)
        with archive:
            yield list(_list_archive_members(archive))
    else:
        yield [create_file_source(corpus_path, corpus_path.name)]


def create_file_source(path: Path, name: str) -> Source:
    """Return the file at `path` as the source `name`."""
    return Source(PurePosixPath(name), partial(_get_file_size, path), partial(_read_file, path))


def read_limited_bytes(path: Path) -> bytes:
    """Return the content of `path`.

    Raises:
        InputError: `path` is unreadable, is not a regular file, or exceeds `MAX_BYTES`.
    """
    return create_file_source(path, path.name).read_bytes()


def _get_file_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None


def _read_file(path: Path, byte_count: int) -> bytes:
    try:
        if not path.is_file():
            raise InputError("The path is not a regular file.")
        with path.open("rb") as file:
            return file.read(byte_count)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name != "..")


def _walk_directory(root: Path, excluded_directory: Path | None) -> Iterator[Source]:
    for directory_name, subdirectory_names, file_names in os.walk(root, onerror=_raise_walk_error):
        directory = Path(directory_name)
        subdirectory_names[:] = [
            name
            for name in subdirectory_names
            if not _is_hidden(name) and (directory / name).resolve() != excluded_directory
        ]
        # Links to directories are not followed. They are yielded, so that they are reported.
        link_names = [name for name in subdirectory_names if (directory / name).is_symlink()]
        for name in file_names + link_names:
            if not _is_hidden(name):
                path = directory / name
                yield create_file_source(path, path.relative_to(root).as_posix())


def _raise_walk_error(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}.")


def _open_archive(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError("The file is not a zip archive, or it is corrupt.") from None


def _list_archive_members(archive: zipfile.ZipFile) -> Iterator[Source]:
    for member in archive.infolist():
        # Some Windows tools write backslashes.
        name = _decode_member_name(member).replace("\\", "/")
        if not name.endswith("/") and not any(map(_is_hidden, PurePosixPath(name).parts)):
            get_size = partial(getattr, member, "file_size")
            yield Source(PurePosixPath(name), get_size, partial(_read_member, archive, member))


def _decode_member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag for them, so `zipfile` decodes them as CP437."""
    if not member.flag_bits & _ZIP_UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, byte_count: int) -> bytes:
    # The declared size may be false, and zipfile bounds its output only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(
            f"Unsupported compression method {member.compress_type}; expected stored or deflate. "
            "Extract the archive first."
        )
    try:
        with archive.open(member) as file:
            return file.read(byte_count)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError("The file cannot be extracted: it is corrupt or encrypted.") from None
