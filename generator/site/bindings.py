"""Renders data-bound elements with the example's values. `js/ui/bindings.js` updates them later."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup, escape

from generator.core.errors import InputError
from generator.core.messages import WORDS
from generator.core.placeholders import (
    PLACEHOLDER_PATTERN,
    format_value,
    get_by_path,
    list_formats,
    render_placeholders,
)
from generator.site.host.messages import validate_format
from generator.site.host.source_file import describe_unknown_name
from generator.site.markdown import escape_markdown

#: The initial text for a value that only the page's script computes.
PENDING_TEXT = "…"


@dataclass(frozen=True)
class BindingRenderer:
    """Renders elements that are bound to dotted paths in `context`."""

    context: Mapping[str, Any]
    words: Mapping[str, Any] = field(default_factory=lambda: WORDS)
    #: The paths that may be bound, or None for any. Binding another raises `InputError`.
    valid_paths: Set[str] | None = None
    bound_paths: set[str] = field(default_factory=set)
    #: The distinct variant tables rendered so far. An element's `data-variants` indexes this list.
    variant_tables: list[Mapping[str, str]] = field(default_factory=list)

    def bind_text(self, template: str, tag: str = "span") -> Markup:
        """Return a `tag` element whose text is `template` with its placeholders substituted."""
        paths = self._register_placeholders(template)
        text = self._render_text(template) if self._has_values(paths) else PENDING_TEXT
        return _render_element(tag, {"data-text": template}, text)

    def bind_variant(self, path: str, variants: Mapping[str, str], **attributes: str) -> Markup:
        """Return a span with the variant for the code at `path`, or for each code in a list.

        Args:
            path: The context path of the code.
            variants: Templates by code. `*` is the fallback, `?` is shown until the script
                supplies the code, and `+` is the separator between variants (default: a newline).
                In a placeholder, `@` is the parent of `path`.
            attributes: Extra HTML attributes, with `_` for `-`.
        """
        parent_prefix = "{" + path.rpartition(".")[0]
        self._register_path(path)
        self._register_placeholders(" ".join(variants.values()).replace("{@", parent_prefix))
        if variants not in self.variant_tables:
            self.variant_tables.append(variants)
        selected = (variants.get(code, variants.get("*")) for code in self._get_codes(path))
        separator = variants.get("+", "\n")
        template = (
            separator.join(filter(None, selected))
            if self._has_values([path])
            else variants.get("?", "")
        )
        template = template.replace("{@", parent_prefix)
        binding = {"data-say": path, "data-variants": str(self.variant_tables.index(variants))}
        return _render_element("span", binding | attributes, self._render_text(template))

    def show_if(
        self, path: str, codes: str, *, caller: Callable[[], str], tag: str = "span"
    ) -> Markup:
        """Wrap a Jinja call block in a `tag` that is visible while `path` holds one of `codes`.

        `codes` is space-separated.
        """
        return self._render_conditional(path, "is", codes, caller(), tag)

    def show_unless(
        self, path: str, codes: str, *, caller: Callable[[], str], tag: str = "span"
    ) -> Markup:
        """Like `show_if`, but visible while `path` holds none of `codes`."""
        return self._render_conditional(path, "not", codes, caller(), tag)

    def _render_conditional(
        self, path: str, operator: str, codes: str, content: str, tag: str
    ) -> Markup:
        self._register_path(path)
        is_listed = not set(self._get_codes(path)).isdisjoint(codes.split())
        is_visible = self._has_values([path]) and is_listed == (operator == "is")
        attributes = {"data-when": path, f"data-{operator}": codes}
        if not is_visible:
            attributes["hidden"] = ""
        # Markdown is parsed inside an HTML block only after a blank line.
        padding = "\n\n" if tag == "div" else ""
        return _render_element(tag, attributes, Markup(padding + content.strip() + padding)) + "\n"

    def _render_text(self, template: str) -> Markup:
        return escape_markdown(render_placeholders(template, self.context, self.words))

    def _register_placeholders(self, template: str) -> list[str]:
        """Validate and record the placeholders of `template`, and return their paths."""
        matches = list(PLACEHOLDER_PATTERN.finditer(template))
        for match in matches:
            self._register_path(match[1])
            validate_format(match[2], list_formats(self.words))
        return [match[1] for match in matches]

    def _register_path(self, path: str) -> None:
        if self.valid_paths is not None and path not in self.valid_paths:
            raise InputError(describe_unknown_name("placeholder", path, sorted(self.valid_paths)))
        self.bound_paths.add(path)

    def _has_values(self, paths: Iterable[str]) -> bool:
        return all(path.split(".")[0] in self.context for path in paths)

    def _get_codes(self, path: str) -> list[str]:
        value = get_by_path(self.context, path)
        codes = list(value) if isinstance(value, list | dict) else [value]
        return [format_value(code) for code in codes or [None]]


def list_scalar_paths(context: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """Yield the dotted path of each value in `context` that a placeholder can show."""
    for key, value in context.items():
        if isinstance(value, Mapping):
            yield from list_scalar_paths(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            yield f"{prefix}{key}"


def _render_element(tag: str, attributes: Mapping[str, str], content: str) -> Markup:
    attribute_text = "".join(
        f' {name.replace("_", "-")}="{escape(value)}"' for name, value in attributes.items()
    )
    return Markup(f"<{tag}{attribute_text}>{escape(content)}</{tag}>")
