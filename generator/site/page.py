"""Renders the explainer page as one HTML string."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from generator.core import trace
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.settings import MAX_POINTS, MULTIVERSE, WINDOWS
from generator.core.trace import TraceFile
from generator.method import constants
from generator.output.document import render_document
from generator.precompute import (
    TOY_SERIES,
    ExampleResults,
    compute_ledger_values,
    load_site_data,
    precompute_example,
    render_example_svgs,
)
from generator.site.bindings import BindingRenderer, list_scalar_paths
from generator.site.bundler import bundle_modules
from generator.site.content import ContentRenderer
from generator.site.host.config import SiteConfig
from generator.site.host.files import load_host_files
from generator.site.host.language import get_text_direction
from generator.site.host.links import validate_anchor_links
from generator.site.js_constants import collect_js_constants, get_module_constants
from generator.site.sections import SECTIONS
from generator.site.self_test_cases import SelfTestCase, create_self_test_cases
from generator.synthesis import SHIPPED_SEED, generate_shipped_pair
from generator.synthesis.fixtures import create_fixture_traces
from generator.synthesis.signature import generate_example_extras

_BASE_STYLES = ("pad", "opening", "figures", "figure-sizes", "charts", "scores")
_ADDITION_AFTER_SECTION = {"draw": "intro", "ending": "outro"}


def render_page(config: SiteConfig, pair: TraceFile | None = None) -> str:
    """Return the page as a self-contained HTML document.

    Args:
        config: The metadata, sections and settings, and the directory of a host's files.
        pair: The content of `config.pair`: two traces and their settings. Defaults to the
            synthetic pair.

    Raises:
        InputError: If a host's file or a setting is invalid, or a trace cannot be compared.
    """
    host_files = load_host_files(config.directory)
    messages = host_files.messages
    example_file = pair or {"traces": list(generate_shipped_pair()), "settings": {}}
    example = precompute_example(
        {"traces": example_file["traces"], "settings": example_file["settings"] | config.settings}
    )
    reference = load_site_data("reference")
    extras = None if pair else generate_example_extras()
    cases = create_self_test_cases(example.report, messages)
    js_constants = collect_js_constants(messages)
    metadata = _collect_metadata(config, messages)
    # Templates get the constants of modules, not the modules, which would lead out of the sandbox.
    template_context = {
        **metadata,
        "sections": [name for name in SECTIONS if name == "draw" or name in config.sections],
        "method": get_module_constants(constants),
        "limits": get_module_constants(trace),
        "SETTINGS": js_constants["SETTINGS"],
        "initial_settings": example.initial_settings,
        "WINDOWS": WINDOWS,
        "MULTIVERSE": MULTIVERSE,
        "MAX_POINTS": MAX_POINTS,
        "TOY_SERIES": TOY_SERIES,
        "seed": None if pair else SHIPPED_SEED,
        "is_synthetic": any(item.get("synthetic") for item in example.traces),
        "credits": sorted({str(item["credit"]) for item in example.traces if "credit" in item}),
        "example_svgs": render_example_svgs(example.traces, messages["example_titles"]),
        "ledger_values": compute_ledger_values(),
        "self_test_cases": cases,
        "reference": reference,
        "has_extras": extras is not None,
        "published": load_site_data("published"),
    }
    bindings = BindingRenderer(example.binding_context, messages)
    content = ContentRenderer(bindings, template_context, {})
    sections = _render_sections(content)
    if host_files.markdown:
        # Only the stock sections tell which paths the script supplies.
        valid_paths = {*bindings.bound_paths, *list_scalar_paths(example.binding_context)}
        bindings = BindingRenderer(example.binding_context, messages, valid_paths)
        content = ContentRenderer(bindings, template_context, host_files.markdown)
        sections = _render_sections(content)
    page_data = _collect_page_data(example, reference, cases) | {
        "EXAMPLE_EXTRAS": extras,
        "VARIANTS": bindings.variant_tables,
    }
    # The audit must run before any other code.
    script = bundle_modules(
        ["privacy/audit.js", *content.scripts, "main.js"],
        {
            "core/constants.js": js_constants,
            "core/messages.js": {"MESSAGES": messages},
            "core/page-data.js": page_data,
        },
    )
    styles = (*_BASE_STYLES, *content.styles, "print")
    html = render_document(
        "page.html", metadata | {"sections": sections}, styles, script, host_files.css
    )
    validate_anchor_links(html, host_files.markdown)
    return html


def _collect_metadata(config: SiteConfig, messages: Mapping[str, Any]) -> dict[str, Any]:
    """Return the variables of `page.html`, apart from its sections."""
    return {
        "title": config.title or messages["document"]["title"],
        "description": config.description or messages["document"]["description"],
        "author": config.author,
        "date": config.date,
        "url": config.url,
        "image": config.image,
        "language": config.language,
        "direction": get_text_direction(config.language),
        "messages": messages,
    }


def _render_sections(content: ContentRenderer) -> dict[str, str]:
    """Return the HTML of each section by anchor, in page order, with a host's intro and outro."""
    variables: dict[str, Any] = content.environment.globals
    if "ledger" in variables["sections"]:
        # That section includes the ledger's entries, so they are rendered first.
        variables["ledger"] = _render_directory(content, "ledger")
    sections: dict[str, str] = {}
    for anchor in SECTIONS:
        if anchor in variables["sections"]:
            sections[anchor] = content.render_markdown(f"essay/{anchor}.md")
        addition = _ADDITION_AFTER_SECTION.get(anchor)
        if addition and f"{addition}.md" in content.host_markdown:
            sections[addition] = content.render_markdown(f"{addition}.md")
    if sections.keys() - SECTIONS:
        content.styles.append("host-text")
    return sections


def _render_directory(content: ContentRenderer, directory: str) -> dict[str, str]:
    """Render the Markdown files of `directory` in order, keyed by stem without numeric prefix."""
    paths = sorted((SITE_SOURCE_DIRECTORY / "content" / directory).glob("[0-9]*.md"))
    return {
        path.stem.partition("-")[2]: content.render_markdown(f"{directory}/{path.name}")
        for path in paths
    }


def _collect_page_data(
    example: ExampleResults, reference: dict[str, Any], cases: list[SelfTestCase]
) -> dict[str, Any]:
    """Return exports for `core/page-data.js`, which `page-data.d.ts` declares."""
    return {
        "EXAMPLE_TRACES": example.traces,
        "INITIAL_SETTINGS": example.initial_settings,
        "FIXTURE_TRACES": create_fixture_traces(),
        "SELF_TEST_CASES": [asdict(case) for case in cases],
        "TOY_SERIES": TOY_SERIES,
        "REFERENCE_CORPORA": {
            key: _select_histograms(corpus) for key, corpus in reference["corpora"].items()
        },
    }


def _select_histograms(corpus: dict[str, Any]) -> dict[str, Any]:
    """Return the parts of a reference corpus that the figures draw."""

    def select_groups(histogram: dict[str, Any], *groups: str) -> dict[str, Any]:
        counts = {group: histogram["counts"][group] for group in groups}
        return {"min": histogram["min"], "max": histogram["max"], "counts": counts}

    return {
        "shape": select_groups(corpus["shape"], "repeat", "forger"),
        "pace": select_groups(corpus["pace"], "repeat", "later", "forger", "other"),
        "motion": {
            count: select_groups(corpus["motion"][count], "repeat", "later", "forger")
            for count in ("2", "3", "4", "5")
        },
    }
