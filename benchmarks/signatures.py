"""Real signatures for the benchmarks, from the optional corpora."""

import re
import zipfile
from functools import cache
from pathlib import PurePosixPath

from generator.core.trace import Trace
from generator.formats.reading import parse_file
from tests.support.corpora import DATA_DIRECTORY

WRITER_COUNT = 40
#: File names of each writer's first six genuine signatures. The groups are writer and repetition.
NAME_PATTERNS = {
    "SVC2004": r"U(\d+)S([1-6])\.TXT",
    "MOBISIG": r"SIGN_GEN_USER(\d+)_USER\d+_([1-6])\.csv",
}


@cache
def load_signatures() -> dict[str, list[list[Trace]]]:
    """Return six signatures by each of `WRITER_COUNT` writers, for each corpus that is present."""
    return {
        corpus: _load_writers(zipfile.ZipFile(path), pattern)
        for corpus, pattern in NAME_PATTERNS.items()
        if (path := DATA_DIRECTORY / f"{corpus.lower()}.zip").exists()
    }


def _load_writers(archive: zipfile.ZipFile, pattern: str) -> list[list[Trace]]:
    writers: dict[int, list[Trace]] = {}
    with archive:
        for name in sorted(archive.namelist()):
            match = re.fullmatch(pattern, PurePosixPath(name).name)
            if match and int(match[1]) <= WRITER_COUNT:
                trace = parse_file(match[0], archive.read(name))["traces"][0]
                writers.setdefault(int(match[1]), []).append(trace)
    return [traces for _, traces in sorted(writers.items())]
