"""The files that a study writes. They are never part of a corpus, even if they lie inside it."""

import re

from generator.core.errors import InputError
from generator.core.trace import MAX_BYTES
from generator.corpus.sources import Source

#: For each file name, a pattern that matches near the start of the file if a study wrote it.
RESULT_PATTERNS = {
    "pairs.csv": rb"^item,a,writer_a,b,writer_b,group,",
    "samples.csv": rb"^sample,writer,item,repetition,device,tool,forged,synthetic,characters\s",
    "summary.json": rb'^{\s*"version": "[^"]*",\s*"settings": {\s*"matchers":',
    "report.html": rb"<title>Handwriting stability in ",
}


def is_result_file(source: Source) -> bool:
    """Return whether a study wrote `source`, judged by its name and its content."""
    pattern = RESULT_PATTERNS.get(source.path.name)
    try:
        return bool(pattern and re.search(pattern, source.read_prefix(MAX_BYTES)))
    except InputError:
        # The loader reports an unreadable file.
        return False
