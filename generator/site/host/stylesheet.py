"""A host's `style.css`."""

from collections.abc import Callable, Iterable
from typing import Any

import tinycss2

from generator.core.errors import InputError
from generator.site.host.source_file import SourceFile

#: A string argument of these functions is a URL.
_URL_FUNCTIONS = ("url", "src", "image-set", "-webkit-image-set")


def rewrite_stylesheet(file: SourceFile, rewrite_url: Callable[[str], str]) -> str:
    """Return the CSS of `file`, with `rewrite_url` applied to each URL.

    Raises:
        InputError: `file` has an `@import` or a syntax error, or `rewrite_url` raised it.
    """

    def visit_tokens(tokens: Iterable[Any], parent_function: str = "") -> None:
        for token in tokens:
            try:
                _rewrite_token(token, parent_function, rewrite_url)
            except InputError as error:
                raise file.create_error(token.source_line, error) from None
            if token.type == "function":
                visit_tokens(token.arguments, token.lower_name)
            elif token.type.endswith("block"):
                visit_tokens(token.content)

    tokens = tinycss2.parse_component_value_list(file.text, skip_comments=True)
    visit_tokens(tokens)
    return str(tinycss2.serialize(tokens))


def _rewrite_token(token: Any, parent_function: str, rewrite_url: Callable[[str], str]) -> None:
    if token.type == "error":
        raise InputError(f"Invalid CSS: {token.message}.")
    if token.type == "at-keyword" and token.lower_value == "import":
        raise InputError("The page's policy would block @import. Copy the rules into this file.")
    if token.type == "url" or (token.type == "string" and parent_function in _URL_FUNCTIONS):
        url = rewrite_url(token.value.strip())
        if url != token.value.strip():
            token.representation = f"url({url})" if token.type == "url" else f'"{url}"'
