"""The result type and timing functions shared by the benchmarks."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple


class BenchmarkResult(NamedTuple):
    description: str
    target: str
    measured: str
    #: None if the benchmark has no target.
    is_target_met: bool | None


def measure_min_time(function: Callable[[], object], repeat_count: int) -> float:
    """Return the minimum time of `repeat_count` calls, in seconds. System load only adds time."""
    return measure_min_times([function], repeat_count)[0]


def measure_min_times(functions: Sequence[Callable[[], object]], repeat_count: int) -> list[float]:
    """Return each function's minimum time. Calls are interleaved, so load affects all alike."""
    rounds = [[_time_call(function) for function in functions] for _ in range(repeat_count)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _time_call(function: Callable[[], object]) -> float:
    start_time = time.perf_counter()
    function()
    return time.perf_counter() - start_time
