"""Instructions, and a manifest template, for files that lack a writer or an item."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from generator.corpus.diagnostics import format_name_list
from generator.corpus.manifest import MANIFEST_COLUMNS, MANIFEST_NAME, Row
from generator.output.csv_escaping import format_csv_row
from generator.output.files import write_text_atomically


def handle_unlabelled_files(
    unlabelled: Sequence[str],
    matched_rows: Mapping[PurePosixPath, Row],
    unmatched: Sequence[str],
    output_directory: Path | None,
) -> str:
    """Write a manifest template if it would help, and return instructions for the user.

    Args:
        unlabelled: The files that lack a writer or an item; at least one.
        matched_rows: The manifest row of each file that has one.
        unmatched: File names in the manifests that match no file, or several.
        output_directory: The directory for the template, or None to write none.
    """
    sentences = []
    if unmatched:
        names = format_name_list(unmatched)
        sentences.append(f"The manifest lists {names}, with no unique matching file.")
    if unmatched and not matched_rows:
        sentences.append(f"Write each name in full, with its extension, as in {unlabelled[0]}")
        return " ".join(sentences)
    sentences.append(f"Missing writer or item for {format_name_list(unlabelled)}.")
    if output_directory is None:
        sentences.append(f"Add rows to a {MANIFEST_NAME} with the columns file, writer, item.")
    else:
        # The template replaces the corpus's own manifest, so it includes that manifest's rows.
        rows_by_file: dict[str, Row] = {file: {} for file in unlabelled}
        rows_by_file |= {str(file): row for file, row in matched_rows.items()}
        rows = (row | {"file": file} for file, row in rows_by_file.items())
        sentences.append(write_manifest_template(rows, output_directory))
    return " ".join(sentences)


def write_manifest_template(rows: Iterable[Row], output_directory: Path) -> str:
    """Write `rows` as a manifest to fill in, unless `output_directory` already has one.

    Returns:
        An instruction for the user's next step.
    """
    path = output_directory / MANIFEST_NAME
    if path.exists():
        return f"{path} is left as it was: fill it in and run again with `manifest` {path}"
    records = [
        MANIFEST_COLUMNS,
        *([row.get(name, "") for name in MANIFEST_COLUMNS] for row in rows),
    ]
    # The byte-order mark makes a spreadsheet decode the file as UTF-8.
    write_text_atomically(path, "\ufeff" + "".join(f"{format_csv_row(r)}\r\n" for r in records))
    return f"Fill in the template just written and run again with `manifest` {path}"
