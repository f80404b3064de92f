"""The Markdown dialect of the page, in which `{a.path}` is a placeholder."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup, escape

from generator.core.placeholders import PLACEHOLDER_PATTERN

#: An underscore inside a word has no meaning in Markdown.
_MARKDOWN_SYNTAX = re.compile(r"[\n*`\[\]\\]|(?<![^\W_])_|_(?![^\W_])")


def create_markdown_parser(
    bind_placeholder: Callable[[str], str], is_plain_prose: bool = False
) -> MarkdownIt:
    """Return a CommonMark parser with smart quotes.

    Args:
        bind_placeholder: Returns the HTML for a placeholder, given with its braces.
        is_plain_prose: Whether to parse tables, strikethrough and indented code. The stock files
            do not, because their templates may indent any line.
    """

    def render_text(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        text = escape(tokens[index].content)
        if tokens[index].type == "text_special":
            return str(text)
        return PLACEHOLDER_PATTERN.sub(lambda match: bind_placeholder(match[0]), text)

    parser = MarkdownIt("commonmark", {"typographer": True}).enable("smartquotes")
    # Without `text_join`, an escaped brace remains a `text_special` token, and so stays a brace.
    parser.disable("text_join")
    parser.add_render_rule("text", render_text)
    parser.add_render_rule("text_special", render_text)
    if not is_plain_prose:
        return parser.disable("code")
    parser.core.ruler.push("align_cells", _replace_cell_styles)
    return parser.enable(["table", "strikethrough"])


def escape_markdown(text: str) -> Markup:
    """Return HTML that shows `text`, also after it has passed through Markdown."""
    return Markup(_MARKDOWN_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", escape(text)))


def _replace_cell_styles(state: StateCore) -> None:
    """Give table cells an `align` attribute, because the policy forbids `style` attributes."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrs["align"] = str(style).removeprefix("text-align:")
