"""Rendering of self-contained HTML documents from templates that extend `base.html`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generator.core.messages import load_messages
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.placeholders import format_value, render_placeholders
from generator.output.ascii import escape_markup, escape_script, escape_style
from generator.output.browsers import MIN_BROWSER_VERSIONS, guard_script
from generator.output.csp import build_content_security_policy
from generator.output.css_comments import remove_css_comments

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


def create_jinja_environment(environment_type: type[Environment] = Environment) -> Environment:
    """Return an autoescaping environment for `site_src/templates/` and `site_src/content/`."""
    environment = environment_type(
        loader=FileSystemLoader(
            [SITE_SOURCE_DIRECTORY / "templates", SITE_SOURCE_DIRECTORY / "content"]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Each template renders about once, so constant folding costs more than it saves.
        optimized=False,
    )
    environment.filters["format_value"] = format_value
    environment.filters["render_placeholders"] = render_placeholders
    return environment


def render_document(
    template_name: str,
    context: Mapping[str, Any],
    styles: Sequence[str] = (),
    script: str = "",
    extra_css: str = "",
) -> str:
    """Return an HTML document with inline CSS, an inline script and a policy for both.

    A document with a script is ASCII, because decoding it with another charset would change the
    hashes that the policy checks.

    Args:
        template_name: A template that extends `base.html`.
        context: The template's variables. `language`, `direction` and `messages` have defaults.
        styles: The stems of the files in `site_src/css/` to include after `theme` and `base`.
        script: The JavaScript source. If empty, the policy forbids all scripts.
        extra_css: CSS to include after those files.
    """
    names = ("theme", "base", *styles, *(["fallback"] if script else []))
    css_paths = (SITE_SOURCE_DIRECTORY / "css" / f"{name}.css" for name in names)
    sources = (path.read_text(encoding="utf-8") for path in css_paths)
    sheets = [*(_INDENTATION.sub("", source) for source in sources), extra_css]
    style = escape_style("\n".join(map(remove_css_comments, filter(None, sheets))))
    script = script and escape_script(guard_script(script))
    defaults = {"language": "en", "direction": "ltr", "messages": load_messages()}
    base_context = {
        "style": style,
        "script": script,
        "content_security_policy": build_content_security_policy(script, style),
        "min_browser_versions": MIN_BROWSER_VERSIONS,
    }
    template = create_jinja_environment().get_template(template_name)
    html = template.render({**defaults, **context, **base_context})
    return escape_markup(html) if script else html
