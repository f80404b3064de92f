"""Measures the time and memory of `study` beside the release's."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.release import extract_release
from benchmarks.timing import BenchmarkResult
from generator.formats.trace_json import serialize_json
from generator.synthesis import generate_model_corpus
from tests.support.corpora import DATA_DIRECTORY

THREAD_COUNT = 2
MAX_BYTES = 1e9
CURRENT_COMMAND = [str(Path(sys.executable).with_name("unrepeatable"))]


def run_benchmarks() -> Iterator[BenchmarkResult]:
    with TemporaryDirectory() as temporary_directory, extract_release() as release:
        directory = Path(temporary_directory)
        commands = (CURRENT_COMMAND, release.command)
        # A first small study fills each version's kernel cache.
        for command in commands:
            _measure_study(command, directory / "results")
        yield from _measure_svc2004(commands, directory)
        yield from _measure_paper_size(commands, directory)


def _measure_svc2004(commands: Sequence[list[str]], directory: Path) -> Iterator[BenchmarkResult]:
    corpus = DATA_DIRECTORY / "svc2004.zip"
    if not corpus.exists():
        return
    runs = [
        [_measure_study(command, directory / "results", corpus)[0] for command in commands]
        for _ in range(3)
    ]
    seconds, release_seconds = map(min, zip(*runs, strict=True))
    yield _create_speedup_result("`study` on SVC2004", 1.5, seconds, release_seconds)


def _measure_paper_size(
    commands: Sequence[list[str]], directory: Path
) -> Iterator[BenchmarkResult]:
    corpus = directory / "corpus"
    # Generate in a subprocess: `study` would inherit this process's peak memory as its own.
    with ProcessPoolExecutor(1) as pool:
        sample_count, mean_point_count = pool.submit(_write_corpus, corpus).result()
    (seconds, peak_bytes), (release_seconds, release_bytes) = (
        _measure_study(command, directory / "results", corpus) for command in commands
    )
    description = (
        f"`study` on {sample_count:,} synthetic samples of about {mean_point_count:.0f} points"
    )
    yield _create_speedup_result(description, 2, seconds, release_seconds)
    measured = f"{peak_bytes / 1e9:.2f} vs {release_bytes / 1e9:.2f} GB"
    yield BenchmarkResult("Its peak memory", "Under 1 GB", measured, peak_bytes < MAX_BYTES)


def _create_speedup_result(
    description: str, target: float, seconds: float, release_seconds: float
) -> BenchmarkResult:
    speedup = release_seconds / seconds
    measured = f"{speedup:.2f}x ({seconds:.1f} vs {release_seconds:.1f} s)"
    return BenchmarkResult(description, f"{target}x the release", measured, speedup >= target)


def _write_corpus(directory: Path) -> tuple[int, float]:
    """Write one file per writer and item. Return the sample count and the mean point count."""
    traces = generate_model_corpus(writers=30, items=11, repetitions=10, samples=100)
    directory.mkdir()
    for index, (_, group) in enumerate(groupby(traces, itemgetter("writer", "item"))):
        text = serialize_json({"traces": list(group), "settings": {}})
        (directory / f"{index}.json").write_text(text, encoding="utf-8")
    point_count = sum(len(stroke["x"]) for trace in traces for stroke in trace["strokes"])
    return len(traces), point_count / len(traces)


def _measure_study(program: list[str], output_directory: Path, *corpus: Path) -> tuple[float, int]:
    """Run `study` with `dtw`. Return its duration in seconds and its peak RSS in bytes."""
    shutil.rmtree(output_directory, ignore_errors=True)
    options = [f"--out={output_directory}", f"--threads={THREAD_COUNT}"]
    command = [*program, "study", *map(str, corpus), *options]
    start_time = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    # `ru_maxrss` is in bytes on macOS, and in KiB on Linux.
    return time.perf_counter() - start_time, usage.ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
