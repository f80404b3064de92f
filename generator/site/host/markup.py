"""Validation of the HTML that a host's Markdown produces, and rewriting of its image URLs."""

import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

from generator.core.errors import InputError
from generator.site.host.source_file import SourceFile

#: These would be blocked by the policy, leave the page, or swallow the markup after them.
_BLOCKED_ELEMENT = re.compile(
    "audio|base|body|embed|form|frame|frameset|head|html|iframe|link|meta|noscript|object"
    "|plaintext|script|source|style|track|video"
)
_BLOCKED_ATTRIBUTE = re.compile(r"on[a-z]+|background|ping|srcset|style")
_VOID_ELEMENT = re.compile("area|br|col|hr|img|input|wbr")
_OPTIONAL_END_TAG = re.compile("colgroup|dd|dt|li|option|p|rp|rt|tbody|td|tfoot|th|thead|tr")
_ROOT_TAG = "host-markup"
_LITERAL_TEXT_HINT = "To show a tag as text, put it in backticks."


def rewrite_markup(html: str, file: SourceFile, rewrite_url: Callable[[str], str]) -> str:
    """Return `html`, which was rendered from `file`, with `rewrite_url` applied to each image.

    Raises:
        InputError: `html` has unbalanced tags or markup that the page's policy would block, or
            `rewrite_url` raised it.
    """
    parser = _MarkupParser(file, rewrite_url)
    # An unclosed comment, tag or raw text element hides this end tag from the parser.
    parser.feed(f"<{_ROOT_TAG}>{html}</{_ROOT_TAG}>")
    if parser.open_elements:
        opening_text = "<!--" if parser.rawdata.startswith("<!--") else parser.open_elements[-1][1]
        raise parser.create_error(f"{opening_text} is never closed.", opening_text)
    for old_tag, new_tag in parser.replacements.items():
        html = html.replace(old_tag, new_tag)
    return html


class _MarkupParser(HTMLParser):
    def __init__(self, file: SourceFile, rewrite_url: Callable[[str], str]) -> None:
        super().__init__()
        self.file, self.rewrite_url = file, rewrite_url
        #: The name and the source text of each unclosed start tag.
        self.open_elements: list[tuple[str, str]] = []
        self.replacements: dict[str, str] = {}

    def create_error(self, message: object, *source_texts: str) -> InputError:
        return self.file.create_error(self.file.find_line(*source_texts), message)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag_text = self.get_starttag_text() or ""
        first_line = tag_text.partition("\n")[0]
        if _BLOCKED_ELEMENT.fullmatch(tag):
            advice = "Move its rules to style.css." if tag == "style" else _LITERAL_TEXT_HINT
            raise self.create_error(f"The page's policy forbids <{tag}>. {advice}", first_line)
        attributes = [(name, value or "") for name, value in attrs]
        rewritten = []
        for name, value in attributes:
            try:
                rewritten.append((name, self._rewrite_attribute(tag, name, value)))
            except InputError as error:
                raise self.create_error(error, first_line, value, unquote(value)) from None
        if rewritten != attributes:
            attribute_text = "".join(f' {name}="{escape(value)}"' for name, value in rewritten)
            self.replacements[tag_text] = f"<{tag}{attribute_text}{' /' * tag_text.endswith('/>')}>"
        if not _VOID_ELEMENT.fullmatch(tag):
            self.open_elements.append((tag, first_line))

    def handle_endtag(self, tag: str) -> None:
        if _VOID_ELEMENT.fullmatch(tag):
            return
        if not any(name == tag for name, _ in self.open_elements):
            raise self.create_error(f"</{tag}> has no start tag.", f"</{tag}>")
        name, tag_text = self.open_elements.pop()
        if name != tag:
            if not _OPTIONAL_END_TAG.fullmatch(name):
                message = f"{tag_text} is never closed. {_LITERAL_TEXT_HINT}"
                raise self.create_error(message, tag_text)
            self.handle_endtag(tag)

    def _rewrite_attribute(self, tag: str, name: str, value: str) -> str:
        if _BLOCKED_ATTRIBUTE.fullmatch(name):
            advice = " Use a class, and style.css." if name == "style" else ""
            raise InputError(f"The page's policy forbids the attribute {name}.{advice}")
        is_link = name in ("href", "xlink:href")
        if name == "src" or (is_link and tag not in ("a", "area")):
            return self.rewrite_url(value.strip())
        if is_link and re.sub(r"\s", "", value).lower().startswith("javascript:"):
            raise InputError("The page's policy forbids javascript: links.")
        return value
