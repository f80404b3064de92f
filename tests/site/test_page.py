import gzip
import re
from base64 import b64encode
from datetime import date
from hashlib import sha256
from html import unescape

import pytest

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.placeholders import PLACEHOLDER_PATTERN
from generator.core.settings import SETTINGS
from generator.method import constants
from generator.precompute import compute_ledger_values, load_site_data, precompute_example
from generator.site.host.config import SiteConfig
from generator.site.page import render_page
from tests.support.traces import VECTOR_TRACES

CHOICES = """sampling time space resampling limits smoothing derivatives standardization epsilon
local-cost warping ties stroke-constraint score forced-zero probe cautions finding motion
reference-data example privacy"""


@pytest.fixture(scope="module")
def html(built_page):
    return built_page.read_text(encoding="utf-8")


def get_ledger_entry(html, name):
    """Return the HTML of the ledger entry `name`, with whitespace collapsed."""
    entry = re.search(f'<li data-choice="{name}".*?\\n</li>', html, re.DOTALL)[0]
    return " ".join(unescape(entry).split())


def test_page_is_at_most_110000_bytes_gzipped(built_page):
    # Level 6 is the gzip default.
    assert len(gzip.compress(built_page.read_bytes(), 6)) <= 110_000


def test_csp_allows_only_the_inline_script_and_style(html):
    policy = re.search(r'"Content-Security-Policy" content="([^"]+)"', html)[1]
    for tag in ("script", "style"):
        (inline,) = re.findall(f"<{tag}[^>]*>(.*?)</{tag}>", html, re.DOTALL)
        digest = b64encode(sha256(inline.encode()).digest()).decode()
        assert f"{tag}-src 'sha256-{digest}';" in policy
    assert policy.startswith("default-src 'none'")
    assert not re.search(r"<[^>]+ style=", html)


def test_script_starts_with_the_audit_and_omits_jsdoc_types(html):
    data_modules = {"core/constants.js", "core/messages.js", "core/page-data.js"}
    modules = re.findall(r"^// ---- (.*)", html, re.MULTILINE)
    assert next(name for name in modules if name not in data_modules) == "privacy/audit.js"
    assert "// ---- method/warping.js" in html
    assert "@param" not in html


def test_ledger_has_every_entry_and_every_control(html):
    assert re.findall(r'data-choice="([\w-]+)"', html) == CHOICES.split()
    ledger = "".join(get_ledger_entry(html, name) for name in CHOICES.split())
    assert set(re.findall(r'type="radio" name="(\w+)"', ledger)) == set(SETTINGS)


def test_ledger_marks_post_hoc_rules_with_a_dagger(html):
    marked = [name for name in CHOICES.split() if "†" in get_ledger_entry(html, name)]
    assert marked == [
        *("time", "limits", "ties", "forced-zero", "probe", "cautions", "finding"),
        *("motion", "reference-data", "example"),
    ]


def test_citation_uses_the_metadata_as_text():
    config = SiteConfig(
        "*A* <b>", "Studio", date(2027, 1, 6), url="https://example.org/", sections=("references",)
    )
    citation = re.search(r'<dd class="citation">(.*?)</dd>', render_page(config))[1]
    assert "<b>" not in citation
    assert unescape(citation).startswith('Studio, “*A* <b>”, 2027-01-06. <a href="https://example')


def test_ledger_renders_the_current_constants(monkeypatch):
    monkeypatch.setattr(constants, "DIFFERENT_SHAPE_THRESHOLD", 0.4321)
    assert "0.4321" in get_ledger_entry(render_page(SiteConfig("Title")), "finding")


def test_ledger_values_support_the_ledger_text(html):
    values = compute_ledger_values()
    assert values["coarse_clock"]["keep"] > 10 * values["coarse_clock"]["spread"]
    assert values["probe"]["own_divisor"] > 10 * values["probe"]["pair_divisor"]
    assert "about 6.4 GB" in get_ledger_entry(html, "limits")
    assert "60 settings" in get_ledger_entry(html, "forced-zero")


def test_every_report_placeholder_resolves_to_a_key():
    context = precompute_example(
        {"traces": [VECTOR_TRACES["loop"], VECTOR_TRACES["loop2"]], "settings": {}}
    ).binding_context
    sources = [
        *SITE_SOURCE_DIRECTORY.glob("content/*/*.md"),
        *SITE_SOURCE_DIRECTORY.glob("templates/*.html"),
    ]
    text = "".join(source.read_text(encoding="utf-8") for source in sources)
    text = text.replace("traces.@", "traces.a").replace("traces.third", "traces.b")
    paths = {match[1] for match in PLACEHOLDER_PATTERN.finditer(text)}
    report_paths = [
        path for path in paths if path.split(".")[0] in ("traces", "finding", "scores", "spreads")
    ]
    assert len(report_paths) > 15
    for path in report_paths:
        *parents, name = path.split(".")
        value = context
        for key in parents:
            value = value[key]
        assert name in value, path


@pytest.mark.parametrize("corpus", load_site_data("reference")["corpora"].values())
def test_reference_error_rates_support_the_essay_text(corpus):
    shape, pace, motion = (
        histogram["eer_percent"]
        for histogram in (corpus["shape"], corpus["pace"], corpus["motion"]["5"])
    )
    assert shape["repeat"] > pace["repeat"] > motion["repeat"] > 0
    assert motion["later"] > motion["repeat"]
