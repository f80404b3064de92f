"""Compare two handwriting traces by dynamic time warping, and build the page that explains it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from generator.core.errors import InputError

if TYPE_CHECKING:
    from generator.corpus.loader import load_corpus
    from generator.examine.api import examine_sample
    from generator.formats.reading import read
    from generator.matching.features import extract_features
    from generator.matching.pairwise import pairwise
    from generator.method.compare import compare
    from generator.method.motion import compare_to_references
    from generator.study.run import run_study

__all__ = [
    "InputError",
    "compare",
    "compare_to_references",
    "examine_sample",
    "extract_features",
    "load_corpus",
    "pairwise",
    "read",
    "run_study",
]

# Imported lazily, so that `--help` loads no NumPy and `compare` no Numba.
_EXPORT_MODULES = {
    "compare": "method.compare",
    "compare_to_references": "method.motion",
    "examine_sample": "examine.api",
    "extract_features": "matching.features",
    "load_corpus": "corpus.loader",
    "pairwise": "matching.pairwise",
    "read": "formats.reading",
    "run_study": "study.run",
}


def __getattr__(name: str) -> Any:
    if name not in _EXPORT_MODULES:
        raise AttributeError(f"module 'generator' has no attribute {name!r}")
    return getattr(import_module(f"generator.{_EXPORT_MODULES[name]}"), name)
