"""The two signature corpora behind the reference distributions, and the measures taken on them."""

import random
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from generator.core.arrays import FloatArray
from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.reference_data import Group
from generator.core.settings import DEFAULTS, merge_settings
from generator.core.trace import Trace
from generator.formats.corpora import mobisig
from generator.formats.reading import parse_file
from generator.matching.motion import compute_motion_matrix, score_distances
from generator.method.constants import SHAPE_WEIGHTS
from generator.method.cost import Pairing
from generator.method.finding import compute_finding
from generator.method.motion_features import create_motion_series
from generator.method.prepare import prepare_trace
from generator.method.report import Finding
from generator.method.score import score_pairing
from generator.method.standardisation import compute_spreads
from generator.method.trace_arrays import TraceArrays, create_trace_arrays

PAIR_SEED = 2004
#: The approximate number of pairs drawn for each group except `repeat`.
SAMPLED_PAIR_COUNT = 1200
#: The first signatures are never motion tests, so up to this many references share the same tests.
RESERVED_REFERENCE_COUNT = 5


@dataclass(frozen=True)
class CorpusSource:
    name: str
    credit: str
    #: Genuine signatures per session.
    session_size: int


SVC2004 = CorpusSource(
    "SVC2004",
    "SVC2004 Task 2, collected by Yeung, Chang, Xiong, George, Kashi, Matsumoto and Rigoll: "
    "“SVC2004: First International Signature Verification Competition”, 2004.",
    session_size=10,
)
MOBISIG = CorpusSource(
    "MOBISIG",
    "MOBISIG, collected by Antal and others: “Online Signature Verification on MOBISIG "
    "Finger-Drawn Signature Corpus”, Mobile Information Systems, 2018, doi 10.1155/2018/3127042.",
    session_size=mobisig.SESSION_SIZE,
)


@dataclass(frozen=True)
class Writer:
    number: int
    #: Both sessions hold genuine signatures, in the order written.
    first_session: list[TraceArrays]
    later_session: list[TraceArrays]
    forgeries: list[TraceArrays]

    def score_motion(self, reference_indices: Sequence[int]) -> dict[Group, FloatArray]:
        """Return motion scores by group, against the given signatures of the first session.

        The `repeat` group is the signatures after the references, and may be empty.
        """
        distances, durations = self._motion_measures
        indices = list(reference_indices)
        scores = score_distances(distances, durations, indices)
        later_start = len(self.first_session)
        forgery_start = later_start + len(self.later_session)
        return {
            "repeat": scores[max(max(indices) + 1, RESERVED_REFERENCE_COUNT) : later_start],
            "later": scores[later_start:forgery_start],
            "forger": scores[forgery_start:],
        }

    @cached_property
    def _motion_measures(self) -> tuple[FloatArray, FloatArray]:
        traces = (*self.first_session, *self.later_session, *self.forgeries)
        features, durations = zip(*map(create_motion_series, traces), strict=True)
        return compute_motion_matrix(features), np.array(durations)


def load_writers(archive_path: Path, source: CorpusSource) -> list[Writer]:
    """Return the writers in the ZIP archive of `source`, in numerical order.

    Raises:
        InputError: A file is invalid, or a writer lacks two full sessions or any forgeries.
    """
    traces_by_writer: dict[int, list[Trace]] = defaultdict(list)
    with prefix_errors_with_path(archive_path):
        if not zipfile.is_zipfile(archive_path):
            raise InputError(f"expected a ZIP archive of {source.name}.")
        with zipfile.ZipFile(archive_path) as archive:
            for name in sorted(archive.namelist()):
                trace = parse_file(Path(name).name, archive.read(name))["traces"][0]
                traces_by_writer[int(trace["writer"])].append(trace)
        return [_create_writer(*entry, source) for entry in sorted(traces_by_writer.items())]


def _create_writer(number: int, traces: list[Trace], source: CorpusSource) -> Writer:
    traces = sorted(traces, key=lambda trace: int(trace["repetition"]))
    genuine = [create_trace_arrays(trace) for trace in traces if not trace["forged"]]
    forgeries = [create_trace_arrays(trace) for trace in traces if trace["forged"]]
    size = source.session_size
    if len(genuine) != 2 * size or not forgeries:
        raise InputError(
            f"expected {source.name}, with {2 * size} genuine signatures and some forgeries per "
            f"writer, got {len(genuine)} and {len(forgeries)} for writer {number}."
        )
    return Writer(number, genuine[:size], genuine[size:], forgeries)


def generate_pairs(writers: Sequence[Writer]) -> Iterator[tuple[Group, TraceArrays, TraceArrays]]:
    """Yield (group, genuine, questioned): all consecutive repeats, and a sample of the rest."""
    rng = random.Random(PAIR_SEED)
    for writer in writers:
        for session in (writer.first_session, writer.later_session):
            for a, b in pairwise(session):
                yield "repeat", a, b
        candidates: dict[Group, list[TraceArrays]] = {
            "later": writer.later_session,
            "forger": writer.forgeries,
            "other": [b for other in writers if other is not writer for b in other.first_session],
        }
        for group, traces in candidates.items():
            pairs = [(a, b) for a in writer.first_session for b in traces]
            for a, b in rng.sample(pairs, min(SAMPLED_PAIR_COUNT // len(writers), len(pairs))):
                yield group, a, b


def compute_default_finding(a: TraceArrays, b: TraceArrays) -> Finding:
    """Return the finding that `compare` gives at the default settings, from one alignment."""
    settings = merge_settings(DEFAULTS, {**SHAPE_WEIGHTS, "stroke_constraint": False})
    channels_a, channels_b = (prepare_trace(trace, settings).channels for trace in (a, b))
    pairing = Pairing(channels_a, channels_b, compute_spreads(channels_a, channels_b), settings)
    return compute_finding(pairing, score_pairing(pairing), (a, b))
