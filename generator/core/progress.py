"""Progress reporting callbacks."""

from collections.abc import Callable

ProgressCallback = Callable[[int], object]
#: Starts a stage, given its title and its total number of work items.
ProgressFactory = Callable[[str, int], ProgressCallback]


def create_silent_progress(title: str, total: int) -> ProgressCallback:
    """Return a callback that discards progress updates."""
    return lambda completed_count: None
