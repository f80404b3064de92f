"""Regenerate site_src/data/reference.json, the distributions of real signatures."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from generator.core.errors import InputError
from generator.core.reference_data import (
    REFERENCE_DATA_PATH,
    Group,
    Histogram,
    ReferenceCorpus,
    ReferenceData,
)
from generator.core.settings import DEFAULTS
from generator.matching.error_rates import compute_equal_error_rate
from generator.method import constants
from generator.output.files import write_text_atomically
from generator.study.reference_corpora import (
    MOBISIG,
    SVC2004,
    CorpusSource,
    Writer,
    compute_default_finding,
    generate_pairs,
    load_writers,
)

BIN_COUNT = 48
SHAPE_RANGE = (0.01, 1.5)
PACE_RANGE = (5, 200)
MOTION_RANGE = (0.25, 2.5)
REFERENCE_COUNTS = (2, 3, 4, 5, 10)
#: Matches the names of the method's constants that the counts depend on.
CONSTANT_NAME_PATTERN = re.compile(
    r"MOTION_(?!REPLAY).*|TOLERANCE|EPSILON|.*TIME_.*_MS|SHAPE_WEIGHTS|STRETCH_COUNT"
)

ValuesByGroup = Mapping[Group, Sequence[float]]


def collect_method_parameters() -> dict[str, Any]:
    """Return the default settings and constants that the counts depend on, as JSON types."""
    names = filter(CONSTANT_NAME_PATTERN.fullmatch, vars(constants))
    parameters = {"DEFAULTS": DEFAULTS} | {name: getattr(constants, name) for name in names}
    return dict(json.loads(json.dumps(parameters)))


def build_histogram(values: ValuesByGroup, value_range: tuple[float, float]) -> Histogram:
    """Return the histogram of the non-empty groups of `values`, which must include `forger`."""
    values = {group: group_values for group, group_values in values.items() if group_values}
    edges = np.geomspace(*value_range, BIN_COUNT + 1)
    return {
        "min": value_range[0],
        "max": value_range[1],
        "scale": "log",
        "counts": {
            group: np.histogram(np.clip(values[group], *value_range), edges)[0].tolist()
            for group in values
        },
        "medians": {group: float(f"{np.median(values[group]):.4g}") for group in values},
        "eer_percent": {
            group: round(compute_equal_error_rate(values[group], values["forger"]), 2)
            for group in values
            if group in ("repeat", "later")
        },
    }


def build_motion_histogram(writers: Sequence[Writer], reference_count: int) -> Histogram:
    """Return the histogram of motion scores against each writer's first signatures."""
    scores: dict[Group, list[float]] = defaultdict(list)
    for writer in writers:
        for group, group_scores in writer.score_motion(range(reference_count)).items():
            scores[group] += group_scores.tolist()
    return build_histogram(scores, MOTION_RANGE)


def build_reference_corpus(writers: Sequence[Writer], source: CorpusSource) -> ReferenceCorpus:
    """Return every histogram of `writers`."""
    shapes: dict[Group, list[float]] = defaultdict(list)
    paces: dict[Group, list[float]] = defaultdict(list)
    for group, a, b in generate_pairs(writers):
        finding = compute_default_finding(a, b)
        shapes[group].append(finding["shape"])
        paces[group].append(finding["pace_percent"])
    return {
        "name": source.name,
        "credit": source.credit,
        "writers": len(writers),
        "shape": build_histogram(shapes, SHAPE_RANGE),
        "pace": build_histogram(paces, PACE_RANGE),
        "motion": {
            str(count): build_motion_histogram(writers, count) for count in REFERENCE_COUNTS
        },
    }


def load_corpus_arguments(description: str | None) -> tuple[list[Writer], list[Writer]]:
    """Return the writers of the SVC2004 and MOBISIG archives on the command line, or exit 2."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("svc2004", type=Path, help="the SVC2004 ZIP archive")
    parser.add_argument("mobisig", type=Path, help="the MOBISIG ZIP archive")
    arguments = parser.parse_args()
    try:
        return load_writers(arguments.svc2004, SVC2004), load_writers(arguments.mobisig, MOBISIG)
    except InputError as error:
        parser.exit(2, f"{error}\n")


def _format_json(data: ReferenceData) -> str:
    """Return `data` as indented JSON with each array on one line."""
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return re.sub(r"\[[^\]]*\]", lambda match: json.dumps(json.loads(match[0])), text) + "\n"


def main() -> None:
    pen_writers, touch_writers = load_corpus_arguments(__doc__)
    corpora = {
        "touch": build_reference_corpus(touch_writers, MOBISIG),
        "pen": build_reference_corpus(pen_writers, SVC2004),
    }
    data: ReferenceData = {"method": collect_method_parameters(), "corpora": corpora}
    write_text_atomically(REFERENCE_DATA_PATH, _format_json(data))


if __name__ == "__main__":
    main()
