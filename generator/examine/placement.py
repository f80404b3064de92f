"""The position of a motion score among the scores of real genuine and forged signatures."""

from dataclasses import dataclass

from generator.core.reference_data import Histogram, compute_percent_below, get_reference_corpus
from generator.core.trace import Input
from generator.examine.schema import ReferenceRecord


@dataclass(frozen=True)
class Placement:
    """`histogram` holds the reference scores. `ExaminationSummary` documents the other fields."""

    reference: ReferenceRecord
    histogram: Histogram
    genuine_percent_above: float
    forged_percent_below: float


def compute_placement(score: float, input_type: Input, known_count: int) -> Placement:
    """Place `score` in the corpus for `input_type`, at the nearest number of references."""
    corpus = get_reference_corpus(input_type)
    reference_count = min(map(int, corpus["motion"]), key=lambda count: abs(count - known_count))
    histogram = corpus["motion"][str(reference_count)]
    reference: ReferenceRecord = {
        "corpus": corpus["name"],
        "credit": corpus["credit"],
        "input": "pen" if input_type == "pen" else "touch",
        "writers": corpus["writers"],
        "references": reference_count,
        "genuine_count": sum(histogram["counts"]["later"]),
        "forged_count": sum(histogram["counts"]["forger"]),
        "eer_percent": histogram["eer_percent"]["later"],
    }
    return Placement(
        reference,
        histogram,
        genuine_percent_above=100 - compute_percent_below(histogram, "later", score),
        forged_percent_below=compute_percent_below(histogram, "forger", score),
    )
