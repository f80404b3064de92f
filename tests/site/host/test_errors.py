"""A host's mistakes: one line, with the file, the line and the nearest valid name."""

import re

import pytest

from tests.support.cli_runner import run_cli
from tests.support.page.host_sites import write_site

CONFIG, STYLE = "unrepeatable.toml", "style.css"
INTRO, MESSAGES = "content/intro.md", "content/messages.toml"


@pytest.mark.parametrize(
    ("name", "text", "line_number", "expected_pattern"),
    [
        (CONFIG, '# titel\nauthor = "titel"\ntitel = "x"', 3, '"titel".* title'),
        (CONFIG, 'title = "x"\ntitle2 = "y', 2, "Invalid TOML"),
        (CONFIG, b'\ntitle = "\xe9"', 2, "not UTF-8"),
        (CONFIG, 'sections = [\n"draw",\n"aligment",\n]', 3, "name is alignment"),
        (CONFIG, "[settings]\n\nwindw = 8", 3, "name is window"),
        (CONFIG, "[settings]\nwindow = -1", 2, "window .*got -1"),
        (CONFIG, '[settings]\ntitle = "x"', 2, "above"),
        (CONFIG, "window = 8", 1, "under"),
        (CONFIG, 'date = "soon"', 1, 'date must be .*"soon"'),
        (CONFIG, 'language = "Spanish"', 1, "language tag"),
        (CONFIG, 'image = "card.png"', 1, "absolute"),
        (CONFIG, 'pair = "marks.json"', 1, "list"),
        (STYLE, "/* url(//a) */\na { background: URL(https://example.org/a.png) }", 2, "external"),
        (STYLE, '\n@font-face { src: url("//example.org/a.woff2") }', 2, "external"),
        (STYLE, 'a { background: image-set("//example.org/a.png" 1x) }', 1, "external"),
        (STYLE, '\n\n@import "other.css";', 3, "@import"),
        (STYLE, "a { background: url(absent.png) }", 1, "absent.png: No such file"),
        (STYLE, "a {}\n}", 2, "Invalid CSS"),
        (MESSAGES, '[findings]\n\ncopi = "x"', 3, "name is findings.copy"),
        (MESSAGES, '\n[findngs]\ncopy = "x"', 2, "name is findings"),
        (MESSAGES, '[errors]\ntoo-deep = """\n{límit}"""', 3, 'placeholder "límit".* limit'),
        (MESSAGES, '[errors]\ntoo-deep = "{limit:cuont}"', 2, "name is count"),
        (MESSAGES, "[errors]\ntoo-deep = 1", 2, "must be a string"),
        ("content/essay/timming.md", "", None, "replaces nothing.* content/essay/timing.md"),
        ("content/intro.md.txt", "", None, "replaces nothing.* content/intro.md"),
        (INTRO, "\n{traces.a.stroks}", 2, "name is traces.a.strokes"),
        (INTRO, "\n{traces.a.strokes:strok}", 2, "name is stroke"),
        (INTRO, "\n{traces.a}", 2, "Unknown placeholder"),
        (INTRO, "The set {x}", 1, "To show a brace"),
        (INTRO, "\n\n{{ titel }}", 3, "name is title"),
        (INTRO, "\n{{ ui.render_figur('race') }}", 2, "name is render_figure"),
        (INTRO, "\n## Notes {#notes}", 2, "To show a brace"),
        (INTRO, "\n{{ title.__class__ }}", 2, "unsafe"),
        (INTRO, "\n{{ require_style('ledgr') }}", 2, "name is ledger"),
        (INTRO, "\n![](https://example.org/a.png)", 2, "external"),
        (INTRO, "\n![](notes.txt)", 2, "Expected an image"),
        (INTRO, "\n[Later](#timming)", 2, "name is timing"),
        (INTRO, '\nA <b style="color: red">word</b>', 2, "attribute style"),
        (INTRO, '\n<button onclick="f()">A</button>', 2, "attribute onclick"),
        (INTRO, '\n<iframe src="https://example.org/"></iframe>', 2, "<iframe>"),
        (INTRO, "\n<script>f()</script>", 2, "<script>"),
        (INTRO, "\nA List<String> of names", 2, "<String> is never closed"),
        (INTRO, "\n<!-- draft", 2, "<!-- is never closed"),
        (INTRO, "\n</section>", 2, "no start tag"),
        ("content/ledger/12-ties.md", "\n{setings.window}", 2, "name is settings.window"),
    ],
)
def test_build_locates_a_mistake_and_keeps_the_old_page(
    tmp_path, name, text, line_number, expected_pattern
):
    write_site(tmp_path, {name: text, "build/index.html": "old"})
    section = "ledger" if "ledger" in name else "timing"
    result = run_cli(tmp_path, "build", "--force", f"--section={section}")
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"{name}:{line_number}: " if line_number else f"{name}: ")
    assert re.search(expected_pattern, line)
    assert (result.returncode, (tmp_path / "build/index.html").read_text()) == (2, "old")


@pytest.mark.parametrize(
    ("option", "expected_text"),
    [
        ("--section=corpse", "name is corpus"),
        ("--set=windo=8", "name is window"),
        ("--config=absent.toml", "absent.toml: No such file"),
    ],
)
def test_build_rejects_an_invalid_site_option(tmp_path, option, expected_text):
    result = run_cli(tmp_path, "build", option)
    assert (result.returncode, expected_text in result.stderr) == (2, True)
