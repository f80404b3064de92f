"""Renders the essay and the ledger: Jinja, then Markdown, where `{a.path}` is a placeholder."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from jinja2 import ChoiceLoader
from jinja2.sandbox import SandboxedEnvironment
from latex2mathml.converter import convert
from markupsafe import Markup

from generator.core.errors import InputError
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.placeholders import format_value, render_placeholders
from generator.output.document import create_jinja_environment
from generator.site.bindings import BindingRenderer
from generator.site.host.assets import embed_asset
from generator.site.host.files import ADDITION_NAMES
from generator.site.host.markup import rewrite_markup
from generator.site.host.source_file import SourceFile, describe_unknown_name
from generator.site.host.templates import (
    LITERAL_BRACE_HINT,
    create_host_loader,
    create_undefined_type,
    raise_template_error,
)
from generator.site.markdown import create_markdown_parser, escape_markdown


class ContentRenderer:
    """Renders templates with `context`, the binding functions and the `ui` macros as globals.

    `host_markdown` replaces or adds files of `site_src/content/`, by relative path.
    """

    def __init__(
        self,
        bindings: BindingRenderer,
        context: Mapping[str, Any],
        host_markdown: Mapping[str, SourceFile],
    ) -> None:
        self.bindings, self.host_markdown = bindings, host_markdown
        #: The modules and stylesheets that the rendered templates required, in order.
        self.scripts: list[str] = []
        self.styles: list[str] = []
        self.markdown = create_markdown_parser(bindings.bind_text)
        environment = self.environment = create_jinja_environment(SandboxedEnvironment)
        assert environment.loader
        environment.loader = ChoiceLoader([create_host_loader(host_markdown), environment.loader])
        environment.undefined = create_undefined_type(environment.globals)
        environment.finalize = _escape_plain_text
        environment.globals.update(
            context,
            bind_text=bindings.bind_text,
            bind_variant=bindings.bind_variant,
            show_if=bindings.show_if,
            show_unless=bindings.show_unless,
            require_script=partial(_register_assets, self.scripts, _list_assets("js", "")),
            require_style=partial(_register_assets, self.styles, _list_assets("css", ".css")),
            render_template=self.render_template,
            render_math=self._render_math,
        )
        environment.filters.update(
            format_value=partial(format_value, words=bindings.words),
            render_placeholders=partial(render_placeholders, words=bindings.words),
            render_inline_markdown=self._render_inline_markdown,
        )
        environment.globals["ui"] = environment.get_template("components.html").module
        environment.globals["entry"] = environment.get_template("ledger/components.html").module

    def render_markdown(self, name: str) -> Markup:
        """Return the HTML of the Markdown template `name`, relative to `site_src/content/`.

        Raises:
            InputError: `name` is a host's file, and is invalid.
        """
        if name in self.host_markdown:
            return self._render_host_markdown(name, self.host_markdown[name])
        return Markup(self.markdown.render(self.render_template(name)))

    def render_template(self, name: str) -> Markup:
        """Return the output of the Jinja template `name`, without Markdown processing."""
        return Markup(self.environment.get_template(name).render())

    def _render_host_markdown(self, name: str, file: SourceFile) -> Markup:
        def bind_placeholder(placeholder: str) -> str:
            try:
                return self.bindings.bind_text(placeholder)
            except InputError as error:
                message = f"{error} {LITERAL_BRACE_HINT}"
                raise file.create_error(file.find_line(placeholder), message) from None

        try:
            markdown = self.render_template(name)
        except Exception as error:
            raise_template_error(error, file)
        html = create_markdown_parser(bind_placeholder, name in ADDITION_NAMES).render(markdown)
        return Markup(rewrite_markup(html, file, partial(embed_asset, directory=file.path.parent)))

    def _render_inline_markdown(self, text: str) -> Markup:
        return Markup(self.markdown.renderInline(" ".join(_escape_plain_text(text).split())))

    def _render_math(self, latex: str) -> Markup:
        r"""Convert `latex` to MathML, in which `\text{a.path}` becomes a bound number."""
        mathml = re.sub(r' (xmlns|display)="[^"]*"', "", convert(latex))
        return Markup(
            re.sub(
                r"<mtext>(\w+\.[\w.]+)</mtext>",
                lambda match: self.bindings.bind_text(f"{{{match[1]}}}", "mn"),
                mathml,
            )
        )


def _escape_plain_text(value: Any) -> Any:
    """Keep a string that a template prints, such as a host's message, from becoming Markdown."""
    return escape_markdown(value) if type(value) is str else value


def _list_assets(directory: str, suffix: str) -> list[str]:
    """Return the paths of the files in `site_src/{directory}`, without `suffix`."""
    root = SITE_SOURCE_DIRECTORY / directory
    paths = (path.relative_to(root).as_posix() for path in root.rglob(f"*.{directory}"))
    return sorted(path.removesuffix(suffix) for path in paths)


def _register_assets(registry: list[str], valid_names: list[str], *names: str) -> str:
    """Append the new `names` to `registry`, and return the empty text that a template prints."""
    for name in names:
        if name not in valid_names:
            raise InputError(describe_unknown_name("file", name, valid_names))
        if name not in registry:
            registry.append(name)
    return ""
