import re
from itertools import pairwise

import pytest

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.host.files import list_input_paths
from generator.site.host.language import get_text_direction
from tests.support.cli_runner import build_page, run_cli, write_pair_files
from tests.support.page.host_sites import SVG_IMAGE, build_site, read_markup, write_site
from tests.support.traces import make_scribble, make_trace_file

pytestmark = pytest.mark.slow

CONFIG = """\ufeff
title = "Firma <i>"
author = "Informática"
date = 2027-01-06
description = 'A "mark"'
language = "ar"
url = "https://example.org/firma/"
image = "https://example.org/card.png"
pair = ["marks.json"]
sections = ["alignment"]
[settings]
window = "none"
points = 64
speed = 0.5
"""


def list_section_ids(markup):
    return re.findall(r'<section [^>]*id="(\w+)"', markup)


def test_build_applies_the_configuration_and_lets_options_beat_it(tmp_path):
    write_site(tmp_path / "site", {"unrepeatable.toml": CONFIG})
    pair = make_trace_file(make_scribble(), make_scribble(1), window=4, rotation=True)
    write_pair_files(tmp_path / "site", {"marks.json": pair})
    path = build_page(
        tmp_path, {}, "--config=site/unrepeatable.toml", "--author=Ana", "--set=points=32"
    )
    html = path.read_text()
    for expected in (
        '<html lang="ar" dir="rtl">',
        '<meta property="og:title" content="Firma &lt;i&gt;">',
        '<meta property="og:description" content="A &#34;mark&#34;">',
        '<meta property="og:url" content="https://example.org/firma/">',
        '<meta property="og:image" content="https://example.org/card.png">',
        '<time datetime="2027-01-06"',
        "By Ana",
    ):
        assert expected in html
    assert list_section_ids(html) == ["draw", "alignment"]
    settings = re.search("const INITIAL_SETTINGS = (.*)", html)[1]
    for expected in ('"window":null', '"points":32', '"speed":0.5', '"rotation":true'):
        assert expected in settings


def test_build_ignores_site_files_without_a_configuration(tmp_path, built_page):
    (tmp_path / "style.css").write_text("@import 'x';")
    html = build_page(tmp_path, {}).read_text()
    assert re.sub('<meta name="generator".*\n', "", html) == built_page.read_text()


def test_build_puts_the_intro_and_the_outro_around_the_essay(tmp_path):
    files = {
        "content/intro.md": "Hello",
        "content/outro.md": "Bye",
        "content/essay/probe.md": "Mine",
    }
    markup = read_markup(build_site(tmp_path, files, "--section=check", "--section=probe"))
    assert list_section_ids(markup) == ["draw", "intro", "probe", "outro", "check"]
    assert "<p>Mine</p>" in markup


def test_build_renders_ordinary_markdown_in_the_intro(tmp_path):
    expected_by_source = {
        "`{{ a }} {b}` and ``{% ` %}``": "<code>{{ a }} {b}</code> and <code>{% ` %}</code>",
        "```c\nint a[1][1] = {{1}}; {#\n```": "int a[1][1] = {{1}}; {#\n</code>",
        "Text\n\n    {{ indented }}": "<pre><code>{{ indented }}",
        r"\{x} \{{y}} {1, 2} 100%": "<p>{x} {{Y}} {1, 2} 100%</p>",
        "{traces.a.strokes:stroke} in {{ title }}": "stroke</span> in The Signature",
        "[Notes](https://example.org/a_b) [Up](#draw)": '<a href="https://example.org/a_b">',
        "![A plot](<my plot.svg>)": '<img src="data:image/svg+xml;base64,',
        '<p class="mine"><img width=9 src="../logo.svg"><br>A': '<img width="9" src="data:',
        "| a |\n|--:|\n| 1 |": '<td align="right">1</td>',
        "<!-- <iframe> -->": "<!-- <iframe> -->",
    }
    files = {
        "content/intro.md": "\n\n".join(expected_by_source).replace("{y}", "{Y}"),
        "content/my plot.svg": SVG_IMAGE,
        "logo.svg": SVG_IMAGE,
    }
    markup = read_markup(build_site(tmp_path, files, "--section=draw"))
    assert [text for text in expected_by_source.values() if text not in markup] == []


@pytest.mark.parametrize(
    ("split_indexes", "expected_options"),
    [((10,), "--set window=none"), ((10, 20), "--set stroke_constraint=false")],
)
def test_build_names_the_options_that_give_a_pair_a_path(tmp_path, split_indexes, expected_options):
    def split_trace(*indexes):
        trace = make_scribble()
        (stroke,) = trace["strokes"]
        parts = (slice(*bounds) for bounds in pairwise((0, *indexes, None)))
        return trace | {"strokes": [{key: stroke[key][part] for key in "xyt"} for part in parts]}

    pair = make_trace_file(split_trace(25), split_trace(*split_indexes), window=0)
    arguments = ["build", "--section=draw", *write_pair_files(tmp_path, {"pair.json": pair})]
    assert f"add: {expected_options}\n" in run_cli(tmp_path, *arguments).stdout
    result = run_cli(tmp_path, *arguments, *expected_options.split())
    assert (result.returncode, "no path" in result.stdout) == (0, False)


def test_build_publishes_only_a_and_b_of_a_saved_file(tmp_path):
    a, b = make_scribble() | {"label": "A"}, make_scribble(1) | {"label": "B"}
    extras = [make_scribble(2) | {"label": label} for label in ("tracing", "repeat", "attempt")]
    pages = [
        build_page(tmp_path, {"pair.json": make_trace_file(*traces)}).read_bytes()
        for traces in ([a, b], [a, b, *extras])
    ]
    assert pages[0] == pages[1]


def test_list_input_paths_includes_missing_files_and_embedded_assets(tmp_path):
    files = {
        "unrepeatable.toml": 'pair = ["marks.json"]',
        "style.css": "a { background: url(images/a.png) }",
        "content/intro.md": "![](../b.png)",
    }
    write_site(tmp_path, files)
    paths = {path.resolve() for path in list_input_paths(tmp_path / "unrepeatable.toml")}
    names = ("unrepeatable.toml", "style.css", "content", "marks.json", "images/a.png", "b.png")
    assert paths == {tmp_path / name for name in names}


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("es", "ltr"), ("HE-il", "rtl"), ("az-Arab", "rtl"), ("ug-Latn", "ltr"), ("arn", "ltr")],
)
def test_get_text_direction_reads_the_language_and_the_script(tag, expected):
    assert get_text_direction(tag) == expected


def test_docs_list_every_custom_property_of_the_theme():
    theme = (SITE_SOURCE_DIRECTORY / "css/theme.css").read_text(encoding="utf-8")
    docs = (SITE_SOURCE_DIRECTORY.parent / "docs/hosting.md").read_text(encoding="utf-8")
    assert [name for name in re.findall(r"(--[\w-]+):", theme) if f"`{name}`" not in docs] == []
