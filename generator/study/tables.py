"""The tables of pairs and of samples, as NumPy structured arrays and as CSV."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.core.arrays import FloatArray
from generator.core.progress import ProgressFactory
from generator.output.csv_escaping import format_csv_row
from generator.study.measurement import Study
from generator.study.options import PAIR_COLUMNS

_ROWS_PER_CHUNK = 50_000
_SAMPLE_FIELDS = [
    *((name, object) for name in ("sample", "writer", "item", "repetition", "device", "tool")),
    ("forged", bool),
    ("synthetic", bool),
    ("characters", int),
]
_THREE_DIGITS = np.array([f"{number:03}" for number in range(1000)], dtype=object)

#: A structured array: one record per row.
Table = NDArray[np.void]


def create_samples_table(study: Study) -> Table:
    """Return one record per sample, with the columns of `samples.csv`."""
    rows = [
        (
            s.name,
            s.writer,
            s.item,
            s.repetition,
            s.device,
            s.tool,
            s.forged,
            s.synthetic,
            len(chars),
        )
        for s, chars in zip(study.corpus.samples, study.characters, strict=True)
    ]
    return np.array(rows, dtype=_SAMPLE_FIELDS)


def create_pairs_table(study: Study) -> Table:
    """Return one record per pair, with the columns of `pairs.csv`."""
    samples = create_samples_table(study)
    fields: list[tuple[str, type]] = [(name, object) for name in PAIR_COLUMNS]
    fields += [(result.matcher.name, float) for result in study.results]
    table = np.zeros(study.pair_count, dtype=fields)
    start = 0
    for group, pairs in study.pairs.items():
        rows = table[start : start + len(pairs)]
        rows["item"], rows["group"] = samples["item"][pairs.first], group
        for side, indices in (("a", pairs.first), ("b", pairs.second)):
            rows[side] = samples["sample"][indices]
            rows[f"writer_{side}"] = samples["writer"][indices]
        for result in study.results:
            rows[result.matcher.name] = result.groups[group].values
        start += len(pairs)
    return table


def generate_samples_csv(study: Study) -> Iterator[str]:
    """Yield the lines of `samples.csv`."""
    yield format_csv_row(name for name, _ in _SAMPLE_FIELDS) + "\n"
    for row in create_samples_table(study).tolist():
        cells = (str(value).lower() if isinstance(value, bool) else value for value in row)
        yield format_csv_row(cells) + "\n"


def generate_pairs_csv(study: Study, create_progress: ProgressFactory) -> Iterator[str]:
    """Yield `pairs.csv` in chunks, because the file can reach a gigabyte.

    Rows are joined from preformatted fragments, which is several times faster than formatting each.
    """
    samples = study.corpus.samples
    sample_cells = np.array([format_csv_row((s.name, s.writer)) for s in samples], dtype=object)
    row_starts = np.array([f"\n{format_csv_row([s.item])}," for s in samples], dtype=object)
    first_fragments = row_starts + sample_cells
    yield format_csv_row([*PAIR_COLUMNS, *(result.matcher.name for result in study.results)])

    advance = create_progress("Writing pairs.csv", study.pair_count)
    for group, pairs in study.pairs.items():
        second_fragments = "," + sample_cells + f",{group}"
        for start in range(0, len(pairs), _ROWS_PER_CHUNK):
            rows = slice(start, start + _ROWS_PER_CHUNK)
            columns = [first_fragments[pairs.first[rows]], second_fragments[pairs.second[rows]]]
            for result in study.results:
                columns += _format_distances(result.groups[group].values[rows])
            yield "".join(np.column_stack(columns).ravel().tolist())
            advance(len(columns[0]))
    yield "\n"


def _format_distances(values: FloatArray) -> list[NDArray[Any]]:
    """Return a comma and each value to six decimals, as two columns of strings."""
    millionths = np.rint(values * 1e6)
    thousandths = np.floor(millionths / 1000)
    distinct_values, indices = np.unique(thousandths, return_inverse=True)
    prefixes = np.array(
        [f",{value / 1000:.3f}" for value in distinct_values.tolist()], dtype=object
    )
    last_digits = (millionths - 1000 * thousandths).clip(0, 999).astype(np.intp)
    return [prefixes[indices], _THREE_DIGITS[last_digits]]
