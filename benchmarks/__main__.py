"""Run the named benchmarks, or all of them, and print the results as a Markdown table."""

import argparse
import os
import pkgutil
import platform
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from benchmarks.timing import BenchmarkResult

STATUS_LABELS = {True: "met", False: "**missed**", None: ""}


def discover_benchmarks() -> dict[str, Callable[[], Iterable[BenchmarkResult]]]:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: import_module(f"benchmarks.{name}") for name in names if name != "__main__"}
    return {
        name: module.run_benchmarks
        for name, module in modules.items()
        if hasattr(module, "run_benchmarks")
    }


def describe_platform() -> str:
    # On Linux, `platform.processor` does not return the CPU model.
    cpuinfo = Path("/proc/cpuinfo")
    match = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = match[1] if match else platform.processor()
    system = f"{platform.system()} on {platform.machine()}"
    return f"{processor}, {os.cpu_count()} cores, {system}, Python {platform.python_version()}"


def main() -> None:
    benchmarks = discover_benchmarks()
    choices = ", ".join(benchmarks)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=choices)
    names = parser.parse_args().names or list(benchmarks)
    for name in names:
        if name not in benchmarks:
            parser.error(f"NAME must be one of {choices}, got {name!r}")
    print(
        f"{describe_platform()}.\n\n| Benchmark | Target | Measured | Result |\n|---|---|---|---|"
    )
    for name in names:
        for description, target, measured, is_target_met in benchmarks[name]():
            status = STATUS_LABELS[is_target_met]
            print(f"| {description} | {target} | {measured} | {status} |", flush=True)


if __name__ == "__main__":
    main()
