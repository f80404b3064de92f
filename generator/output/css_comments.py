"""Removal of comments from CSS."""

import re

_COMMENT = r"(?>/\*.*?\*/)"
_LITERAL_OR_COMMENT = re.compile(
    rf"""
      (?P<literal> "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | url\((?:\\.|[^"'\\)])*\) | \\. )
    | ^[ \t]* {_COMMENT} [ \t]*\n      # alone on its lines
    | [ \t]* {_COMMENT} (?=\s|\Z)      # before whitespace
    | (?<=\s) {_COMMENT}               # after whitespace
    | (?P<separator> {_COMMENT} )      # between two tokens
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)


def remove_css_comments(css: str) -> str:
    """Return `css` without comments. Strings and URLs are unchanged.

    A comment with no adjacent whitespace becomes `/**/`, because deleting it could join two tokens
    and a space could be a descendant combinator.
    """
    return _LITERAL_OR_COMMENT.sub(
        lambda match: "/**/" if match["separator"] else match["literal"] or "", css
    )
