"""Progress bars on stderr."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import Progress

from generator.core.progress import ProgressCallback, ProgressFactory


@contextmanager
def open_progress_bars() -> Iterator[ProgressFactory]:
    """Yield a factory that adds one transient bar per call, drawn only if stderr is a terminal."""
    console = Console(stderr=True)
    progress = Progress(
        console=console, disable=not console.is_terminal, transient=True, refresh_per_second=4
    )

    def create_progress(title: str, total: int) -> ProgressCallback:
        return partial(progress.advance, progress.add_task(title, total=total))

    with progress:
        yield create_progress
