"""Escaping of a page to ASCII, so that it works whichever charset a host declares for it."""

import json
import re

#: Matches an escaped backslash too, so that its second character is not read as an escape.
_UNSAFE_CHARACTER = re.compile(r"\\\\|\\?(?P<character>[^\t\n -~])")


def escape_script(script: str) -> str:
    """Return equivalent JavaScript in ASCII. `script` must have no `String.raw` template."""
    return _UNSAFE_CHARACTER.sub(
        lambda match: json.dumps(match["character"])[1:-1] if match["character"] else match[0],
        script,
    )


def escape_style(css: str) -> str:
    """Return equivalent CSS in ASCII that cannot end its `<style>` element."""
    return _UNSAFE_CHARACTER.sub(
        lambda match: f"\\{ord(match['character']):x} " if match["character"] else match[0],
        re.sub(r"\r\n?|\f", "\n", css),
    ).replace("</", r"<\/")


def escape_markup(html: str) -> str:
    """Return `html` with character references for non-ASCII text outside scripts and styles."""
    return html.encode("ascii", "xmlcharrefreplace").decode()
