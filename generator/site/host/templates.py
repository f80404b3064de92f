"""A host's Markdown as Jinja templates, and errors in them by file and line."""

import re
import traceback
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError, UndefinedError
from jinja2.utils import missing
from markdown_it import MarkdownIt

from generator.core.errors import InputError
from generator.site.host.files import ADDITION_NAMES
from generator.site.host.source_file import SourceFile, describe_unknown_name

LITERAL_BRACE_HINT = r"To show a brace as text, write \{ or put it in backticks."

#: An escaped character, or a code span, which cannot contain a blank line.
_ESCAPE_OR_CODE_SPAN = re.compile(r"\\.|(?<!`)(`+)(?!`)(?:(?!\n\s*\n).)+?(?<!`)\1(?!`)", re.DOTALL)
_JINJA_BRACE = re.compile(r"\{(?=[{%#]|\Z)")


def create_host_loader(files: Mapping[str, SourceFile]) -> FunctionLoader:
    """Return a loader for `files`. Jinja leaves the code of the host's own text alone."""

    def load_source(name: str) -> tuple[str, str, None] | None:
        if name not in files:
            return None
        text = files[name].text
        return _escape_code(text) if name in ADDITION_NAMES else text, str(files[name].path), None

    return FunctionLoader(load_source)


def create_undefined_type(global_names: Iterable[str]) -> type[StrictUndefined]:
    """Return a `StrictUndefined` whose message has the nearest valid name."""

    class SuggestingUndefined(StrictUndefined):
        @property
        def _undefined_message(self) -> str:
            owner: Any = self._undefined_obj
            if self._undefined_hint or not isinstance(self._undefined_name, str):
                return super()._undefined_message
            if owner is missing:
                message = describe_unknown_name("name", self._undefined_name, global_names)
                return f"{message} {LITERAL_BRACE_HINT}"
            names = map(str, owner if isinstance(owner, Mapping) else dir(owner))
            return describe_unknown_name("name", self._undefined_name, names)

    return SuggestingUndefined


def raise_template_error(error: Exception, file: SourceFile) -> NoReturn:
    """Raise `error`, which occurred while rendering `file`, as an `InputError` with its line."""
    # Jinja rewrites tracebacks to have the file names and line numbers of templates.
    frames = traceback.extract_tb(error.__traceback__)
    line_numbers = [frame.lineno for frame in frames if frame.filename == str(file.path)]
    if isinstance(error, TemplateSyntaxError):
        line_numbers.append(error.lineno)
        message = f"Invalid template: {str(error.message).rstrip('.')}. {LITERAL_BRACE_HINT}"
    elif isinstance(error, UndefinedError | InputError):
        message = str(error)
    else:
        message = f"{type(error).__name__}: {error}"
    raise file.create_error(line_numbers[-1] if line_numbers else None, message) from None


def _escape_code(markdown: str) -> str:
    """Return `markdown` line for line, with no Jinja delimiter in code or after a backslash."""

    def escape_braces(text: str) -> str:
        return _JINJA_BRACE.sub('{{ "{" }}', text)

    lines = markdown.split("\n")
    for token in MarkdownIt().parse(markdown):
        if token.map and token.type in ("fence", "code_block", "inline"):
            start, end = token.map
            text = "\n".join(lines[start:end])
            if token.type == "inline":
                text = _ESCAPE_OR_CODE_SPAN.sub(lambda match: escape_braces(match[0]), text)
            else:
                text = escape_braces(text)
            lines[start:end] = text.split("\n")
    return "\n".join(lines)
