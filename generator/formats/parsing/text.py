"""Text decoding, shared by trace files and manifests."""

import io
import math

from generator.core.errors import InputError

#: In order of preference. UTF-16 needs a byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode_text(data: bytes) -> str:
    """Return `data` decoded as UTF-8, UTF-16 or Windows-1252, without a byte-order mark.

    Raises:
        InputError: `data` is not text in one of those encodings.
    """
    from charset_normalizer import from_bytes

    # The library's own ranking suits prose: it takes a UTF-8 table with a minus sign for cp1252.
    matches = from_bytes(
        data, steps=1, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise InputError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))


def decode_lines(data: bytes) -> list[str]:
    """Return the lines of `decode_text(data)`, with their line endings."""
    return io.StringIO(decode_text(data), newline="").readlines()
