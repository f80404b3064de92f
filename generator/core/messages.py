"""Message templates, from `site_src/content/messages/`. The page and the terminal share them."""

import tomllib
from typing import Any

from generator.core.paths import SITE_SOURCE_DIRECTORY

MESSAGES_DIRECTORY = SITE_SOURCE_DIRECTORY / "content" / "messages"


def load_messages(pattern: str = "*") -> dict[str, Any]:
    """Return the top-level tables of the message files whose stem matches the glob `pattern`."""
    messages: dict[str, Any] = {}
    for path in sorted(MESSAGES_DIRECTORY.glob(f"{pattern}.toml")):
        messages |= tomllib.loads(path.read_text(encoding="utf-8"))
    return messages


ERROR_MESSAGES: dict[str, str] = load_messages("errors")["errors"]
#: The tables of `words.toml`. Any function that takes them also takes a page's whole messages.
WORDS = load_messages("words")
PAD_MESSAGES: dict[str, str] = load_messages("pads")["pad_notices"]

_RESULTS = load_messages("results")
FINDINGS: dict[str, str] = _RESULTS["findings"]
SOURCES_DIFFER: str = _RESULTS["notices"]["sources_differ"]
#: Keyed by the column of the score table, then by the `no_path` reason.
NO_PATH: dict[str, dict[str, str]] = _RESULTS["no_path"]
RELAXED: dict[str, str] = _RESULTS["relaxed"]
CAUTIONS: dict[str, str] = _RESULTS["cautions"]
ADJUSTMENTS: dict[str, str] = _RESULTS["adjustments"]
CHANNELS: dict[str, str] = _RESULTS["channels"]
