"""Times the commands and the Python functions, with warm caches, on small and maximal input."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import generator
from benchmarks.input_files import (
    BARE_TABLE_COLUMNS,
    serialize_bare_table,
    serialize_iso_xml,
    serialize_svc,
    write_traces,
)
from benchmarks.timing import BenchmarkResult, measure_min_time
from benchmarks.traces import generate_trace
from generator.core.settings import MAX_POINTS
from generator.core.trace import MAX_BYTES, MAX_SAMPLES, MAX_STROKES, Trace

EXECUTABLE = Path(sys.executable).with_name("unrepeatable")
MAX_REPEAT_COUNT = 10
#: A benchmark is repeated until it has taken about this long in total.
SECONDS_PER_BENCHMARK = 2
#: The sample and stroke counts of the traces in the files with each name.
INPUT_SIZES = {"small": (300, 1), "limits": (MAX_SAMPLES, MAX_STROKES)}
#: The most samples whose ISO XML record stays within `MAX_BYTES`.
MAX_ISO_XML_SAMPLES = MAX_BYTES // 115
#: The arguments of each command, and its target in seconds. A command may read an earlier output.
COMMANDS: dict[str, float | None] = {
    "--help": 0.3,
    "compare small.json": 0.5,
    "compare limits.json --set points=1024": None,
    **{
        arguments.replace("NAME", name): None
        for arguments in (
            "convert NAME.json NAME.csv --force",
            "compare NAME.csv",
            "convert NAME.json NAME.inkml --force",
            "compare NAME.inkml",
            "compare NAME.svc NAME.svc",
            "compare NAME.xml NAME.xml",
            f"compare NAME.txt NAME.txt --columns {BARE_TABLE_COLUMNS} --time-unit ms",
        )
        for name in INPUT_SIZES
    },
    "init site": None,
    "init site --content": None,
    "build": 2,
    "build --section timing": None,
    "build --pair limits.json": None,
    "build --pair limits.json --section timing": None,
    "collect --out collect.html --prompt Sign --repetitions 5": None,
    "examine small.json known-5.json --trace 1 --out examined.html": None,
    "examine small.json known-200.json --trace 1 --out examined.html": None,
    "study --out results": None,
    "study --out results --matcher motion": None,
    "study --out results --matcher tuned": None,
}


def run_benchmarks() -> Iterator[BenchmarkResult]:
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        _write_inputs(directory)
        for description, function, target_seconds in _list_function_calls(directory):
            yield _time_function(description, function, target_seconds)
        for arguments, target_seconds in COMMANDS.items():
            function = partial(_run_command, arguments, directory)
            yield _time_function(f"`unrepeatable {arguments}`", function, target_seconds)


def _generate_traces(count: int, sample_count: int, stroke_count: int = 1) -> list[Trace]:
    return [generate_trace(seed, sample_count, stroke_count) for seed in range(count)]


def _write_inputs(directory: Path) -> None:
    for name, (sample_count, stroke_count) in INPUT_SIZES.items():
        traces = _generate_traces(2, sample_count, stroke_count)
        write_traces(directory / f"{name}.json", traces)
        iso_trace = generate_trace(0, min(sample_count, MAX_ISO_XML_SAMPLES))
        for suffix, text in {
            "txt": serialize_bare_table(traces[0]),
            "svc": serialize_svc(traces[0]),
            "xml": serialize_iso_xml(iso_trace),
        }.items():
            (directory / f"{name}.{suffix}").write_text(text, encoding="utf-8")
    # The first two traces are those of small.json.
    traces = _generate_traces(202, 300)[2:]
    for count in (5, 200):
        write_traces(directory / f"known-{count}.json", traces[:count])
    for count in (20, 2000):
        for index in range(count):
            trace: Trace = {**traces[index % 200], "writer": f"w{index // 10}", "item": "mark"}
            write_traces(directory / f"corpus-{count}" / f"{index}.json", [trace])


def _list_function_calls(
    directory: Path,
) -> Iterator[tuple[str, Callable[[], object], float | None]]:
    """Yield a description, a call without arguments, and its target in seconds."""
    call: Callable[[], object]
    small, maximal = (_generate_traces(6, *size) for size in INPUT_SIZES.values())
    maximal_size = f"{MAX_SAMPLES:,} samples, {MAX_STROKES} strokes"
    yield "`compare`, 300 samples, 128 points", partial(generator.compare, *small[:2]), None
    for size, pair in (
        (maximal_size, maximal[:2]),
        (f"{MAX_SAMPLES:,} samples, 1 stroke", _generate_traces(2, MAX_SAMPLES)),
    ):
        call = partial(generator.compare, *pair, points=MAX_POINTS)
        yield f"`compare`, {size}, {MAX_POINTS:,} points", call, 0.25
    for size, traces, target_seconds in (
        ("5 s", _generate_traces(6, 626, 3), 0.05),
        (maximal_size, maximal, None),
    ):
        call = partial(generator.compare_to_references, traces[:5], traces[5])
        yield f"`compare_to_references`, five references of {size}", call, target_seconds
    for size, traces in (("300 samples", small), (maximal_size, maximal)):
        yield f"`extract_features`, {size}", partial(generator.extract_features, traces[0]), None
        call = partial(generator.examine_sample, traces[5], traces[:5])
        yield f"`examine_sample`, five known samples of {size}", call, None
    for count in (20, 2000):
        call = partial(generator.load_corpus, directory / f"corpus-{count}")
        yield f"`load_corpus`, {count:,} files of 300 samples", call, None
    corpus = generator.load_corpus(directory / "corpus-20")
    yield "`run_study`, those 20 files", partial(generator.run_study, corpus), None


def _run_command(arguments: str, directory: Path) -> None:
    # `init` overwrites nothing.
    shutil.rmtree(directory / "site", ignore_errors=True)
    command = [str(EXECUTABLE), *arguments.split()]
    result = subprocess.run(command, cwd=directory, check=False, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"unrepeatable {arguments}: exit code {result.returncode}: {result.stderr}")


def _time_function(
    description: str, function: Callable[[], object], target_seconds: float | None
) -> BenchmarkResult:
    """Return the minimum time of `function`. A first call warms caches and sets the count."""
    repeat_count = int(SECONDS_PER_BENCHMARK / measure_min_time(function, 1))
    seconds = measure_min_time(function, min(max(repeat_count, 1), MAX_REPEAT_COUNT))
    if target_seconds is None:
        return BenchmarkResult(description, "", f"{seconds:.3f} s", None)
    return BenchmarkResult(
        description, f"{target_seconds} s", f"{seconds:.3f} s", seconds <= target_seconds
    )
