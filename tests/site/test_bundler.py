import re

import pytest

from generator.site.bundler import BundleError, bundle_modules


def bundle_sources(directory, main, data_modules=None, **other_sources):
    for name, source in {"main": main, **other_sources}.items():
        (directory / f"{name}.js").write_text(source + "\n", encoding="utf-8")
    return bundle_modules(["main.js"], data_modules or {}, directory)


def test_bundle_modules_runs_each_module_once(tmp_path, browser):
    script = bundle_sources(
        tmp_path,
        'import { first } from "./a.js";\nimport {\n  Second,\n  third,\n} from "./b.js";\n'
        'import { TEXT } from "./data.js";\n'
        "window.result = Promise.all([first, new Second().local, third(), TEXT, runCount]);",
        {"data.js": {"TEXT": "</script><!-- import x"}},
        a="window.runCount = (window.runCount ?? 0) + 1;\n"
        "const local = `  a // b`;\nexport const first = local;",
        b='import { first } from "./a.js";\nconst size = 2;\n'
        "export class Second { local = size; }\n"
        "export async function third() { return first.length; }",
    )
    assert "</script" not in script
    with browser.new_page() as page:
        page.add_script_tag(content=script)
        assert page.evaluate("() => result") == ["  a // b", 2, 8, "</script><!-- import x", 1]


def test_bundle_modules_keeps_no_comment_except_the_banner(tmp_path):
    script = bundle_sources(
        tmp_path, "/**\n * import x\n */\nexport const f = /** @type {F} */ (g); // </script>"
    )
    assert script == "(() => {\n// ---- main.js\nconst f = (g);\n})();\n"


@pytest.mark.parametrize(
    "statement",
    [
        'import a from "./a.js";',
        'import * as a from "./a.js";',
        'import "./a.js";',
        'import { a as b } from "./a.js";',
        'import { a } from "a-package";',
        "import { a } from './a.js';",
        'const a = await import("./a.js");',
        "const url = import.meta.url;",
        "export default 1;",
        "export let b = 1;",
        "export const { b } = {};",
        "const b = 1;\nexport { b };",
        'export * from "./a.js";',
    ],
)
def test_bundle_modules_rejects_unsupported_imports_and_exports(tmp_path, statement):
    with pytest.raises(BundleError, match=r"^main\.js: "):
        bundle_sources(tmp_path, statement, a="export const a = 1;")


@pytest.mark.parametrize(
    ("main", "expected_message"),
    [
        ('import { b } from "./a.js";', "a.js does not export b"),
        ('import { b } from "./absent.js";', "Module not found: main.js -> absent.js"),
        ('import { b } from "./loop.js";', "main.js -> loop.js -> main.js"),
        ('import { a } from "./a.js";\nfunction a() {}', "main.js: a is already declared in a.js"),
        ('const end = "</SCRIPT>";', "is not allowed in an inline script"),
        ("const table = MESSAGES[name];", "expected MESSAGES to be followed by"),
        ("const text = `a;", "main.js: line 1: unmatched `"),
        ('const comment = "<!--";', "is not allowed in an inline script"),
    ],
)
def test_bundle_modules_names_the_cause_of_an_error(tmp_path, main, expected_message):
    with pytest.raises(BundleError, match=expected_message):
        bundle_sources(
            tmp_path, main, a="export const a = 1;", loop='import { c } from "./main.js";'
        )


def test_bundle_modules_omits_unused_data_exports_and_message_tables(tmp_path):
    script = bundle_sources(
        tmp_path,
        'import { MESSAGES, USED } from "./data.js";\nalert(MESSAGES.used.text, USED);',
        {
            "data.js": {"MESSAGES": {"used": {"text": "a"}, "unused": {}}, "USED": 1, "UNUSED": 2},
            "unused.js": {"UNUSED": 3},
        },
    )
    assert 'MESSAGES = {"used":{"text":"a"}};\nconst USED = 1;' in script
    assert "unused" not in script.lower()


def test_page_script_shadows_no_browser_global(built_page, browser):
    source = built_page.read_text(encoding="utf-8")
    names = re.findall(r"^(?:async )?(?:function\*?|const|let|class) (\w+)", source, re.MULTILINE)
    assert len(names) > 100
    with browser.new_page() as page:
        assert page.evaluate("(names) => names.filter((name) => name in window)", names) == []
