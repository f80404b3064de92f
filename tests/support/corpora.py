"""Optional corpora of real handwriting. A test that needs a missing corpus is skipped."""

import os
import zipfile
from functools import cache
from pathlib import Path

import pytest

from generator.formats.reading import parse_file

PROJECT_ROOT = Path(__file__).parents[2]
DATA_DIRECTORY = Path(os.environ.get("UNREPEATABLE_DATA", PROJECT_ROOT.parent / "shared" / "data"))


def get_corpus_path(name):
    if not (DATA_DIRECTORY / name).exists():
        pytest.skip(f"{name} not found; set UNREPEATABLE_DATA to the directory of optional corpora")
    return DATA_DIRECTORY / name


@cache
def load_svc2004():
    """Return every SVC2004 trace, keyed by (writer, repetition)."""
    with zipfile.ZipFile(get_corpus_path("svc2004.zip")) as archive:
        traces = [parse_file(name, archive.read(name))["traces"][0] for name in archive.namelist()]
    return {(int(trace["writer"]), trace["repetition"]): trace for trace in traces}


def load_mobisig(writer):
    """Return the genuine and the forged MOBISIG traces of `writer`, each in order of repetition."""
    with zipfile.ZipFile(get_corpus_path("mobisig.zip")) as archive:
        names = [name for name in archive.namelist() if f"_USER{writer}_USER" in name]
        traces = [parse_file(name, archive.read(name))["traces"][0] for name in names]
    traces.sort(key=lambda trace: int(trace["repetition"]))
    return [[trace for trace in traces if trace["forged"] == flag] for flag in (False, True)]
