"""Watches the page's sources and input files for changes."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import Change, watch

from generator.core.paths import SITE_SOURCE_DIRECTORY

_SOURCE_DIRECTORIES = (SITE_SOURCE_DIRECTORY, Path(__file__).parents[2])
_WATCH_TIMEOUT_MS = 200


def watch_for_changes(
    list_input_paths: Callable[[], Sequence[Path]],
    source_directories: Sequence[Path] = _SOURCE_DIRECTORIES,
) -> Iterator[None]:
    """Yield once at the start, then after each change to the files, indefinitely.

    A change that occurs while the caller handles a yield causes another yield.

    Args:
        list_input_paths: Returns the files and directories to watch, also if they are replaced,
            deleted or symbolic links. It is called again after each change.
        source_directories: Directories to watch recursively.
    """
    while True:
        # A change can add or replace a directory or retarget a link, so each one restarts the
        # watcher. A directory that is deleted before the watcher starts does so too.
        with suppress(FileNotFoundError):
            yield from _watch_until_change(list_input_paths(), source_directories)


def _watch_until_change(
    input_paths: Sequence[Path], source_directories: Sequence[Path]
) -> Iterator[None]:
    """Yield once the watcher is active, then return at the first change."""
    roots = (*source_directories, *input_paths)
    source_paths = {path for root in roots for path in _list_directories(root)}
    # Replacing a file ends a watch on it, so the watch is on its directory. That watch is not
    # recursive, because the directory may be as large as a home directory.
    input_entries = {entry for path in input_paths for entry in _find_directory_entries(path)}

    def is_relevant(_: Change, changed_path: str) -> bool:
        path = Path(changed_path)
        return path in input_entries or (path.parent in source_paths and _is_source_name(path.name))

    batches = watch(
        *source_paths | {entry.parent for entry in input_entries},
        watch_filter=is_relevant,
        recursive=False,
        rust_timeout=_WATCH_TIMEOUT_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # On the main thread, watchfiles would convert the SystemExit of SIGTERM to KeyboardInterrupt.
    with closing(batches), ThreadPoolExecutor(1) as executor:
        # The watcher starts with the first batch, which is empty after a timeout.
        has_changed = bool(executor.submit(next, batches).result())
        if not has_changed:
            yield
        while not has_changed:
            has_changed = bool(executor.submit(next, batches).result())


def _find_directory_entries(path: Path) -> Iterator[Path]:
    """Yield `path` and its link target, or for each its outermost missing ancestor."""
    for entry in (Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))):
        yield next(ancestor for ancestor in (entry, *entry.parents) if ancestor.parent.is_dir())


def _list_directories(root: Path) -> Iterator[Path]:
    for directory, subdirectory_names, _ in os.walk(root.resolve()):
        subdirectory_names[:] = filter(_is_source_name, subdirectory_names)
        yield Path(directory)


def _is_source_name(name: str) -> bool:
    """Return false for bytecode caches, and for the swap and backup files of editors."""
    return name != "__pycache__" and not name.startswith(".") and not name.endswith("~")
