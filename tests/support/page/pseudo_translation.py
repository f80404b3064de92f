"""Replaces each letter of the stock text with a Cyrillic one, as a translator would its words."""

import json
import re
import string

from jinja2 import Environment

from generator.core.messages import load_messages
from generator.site.host.files import STOCK_CONTENT_DIRECTORY, list_stock_markdown

LETTERS = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
#: What a translator leaves alone: placeholders, tags, entities, link targets, code and escapes.
SYNTAX = re.compile(r"(\{[^{}]*\}|<[^<>]*>|&\w+;|\]\([^)]*\)|`[^`]*`|\\u\w{4}|\\.|%[sd]\b)")
CODE_FUNCTIONS = ("show_if", "show_unless", "render_math")


def translate_text(text):
    parts = SYNTAX.split(text)
    parts[::2] = [part.translate(LETTERS) for part in parts[::2]]
    return "".join(parts)


def translate_template(source):
    """Translate the prose of a Jinja template, and its quoted sentences and variants."""
    parts, called_names, previous_text = [], [], ""
    for _, kind, text in Environment(keep_trailing_newline=True).lex(source):
        if (kind, text) == ("operator", "("):
            called_names.append(previous_text)
        elif (kind, text) == ("operator", ")"):
            called_names.pop()
        is_sentence = (
            kind == "string"
            and (previous_text == ":" or re.match(r".[A-Z]|.* ", text))
            and not (called_names and called_names[-1] in CODE_FUNCTIONS)
        )
        parts.append(translate_text(text) if kind == "data" or is_sentence else text)
        previous_text = text.strip() or previous_text
    return "".join(parts)


def format_messages(transform):
    """Return a `messages.toml` with `transform` applied to every stock string."""

    def format_value(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f'"{key}" = {format_value(value[key])}' for key in value) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(format_value, value)) + "]"
        return json.dumps(transform(value), ensure_ascii=False)

    return "".join(f"{name} = {format_value(table)}\n" for name, table in load_messages().items())


def create_translated_files():
    """Return the pseudo-translation of every file in `content/`, by path in a host's site."""
    return {"content/messages.toml": format_messages(translate_text)} | {
        f"content/{name}": translate_template(
            (STOCK_CONTENT_DIRECTORY / name).read_text(encoding="utf-8")
        )
        for name in list_stock_markdown()
    }
