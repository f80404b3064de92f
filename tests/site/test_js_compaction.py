import pytest

from generator.site.js_compaction import compact_js


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("// it's\n{\n  /**\n   * `x\n   */\n  f(); // y\n\n  g();\n}", "{\n\tf();\n\n\tg();\n}"),
        ("f(\n    /* a */ b,  c,\n   `\n  ${\n  d}`)", "f(\n\t\tb,  c,\n\t `\n  ${\n\td}`)"),
        ("f(/** @type {T} */ (a), /* b */ c);", "f((a), c);"),
        ("typeof/**/a +/**/+ b", "typeof a + + b"),
        ("return/*\n*/a;", "return\na;"),
        ("`a ${b /* c */ + `${{ d: 1 }.d} // e`} // f`", "`a ${b + `${{ d: 1 }.d} // e`} // f`"),
    ],
)
def test_compact_js_preserves_layout_and_token_boundaries(source, expected):
    assert compact_js(source) == expected


@pytest.mark.parametrize(
    "code",
    [
        r'"http://a \" /* b */"',
        r"'\\' + '// a'",
        "`\n  // a\n\n  /* b */  \n\\` \\${ $ `",
        r"a = /\/\/[/*'`]/g",
        "return /[//]/",
        "[...await /[//]/.exec(a)]",
        "if (f(a)) /[//]/.test(b)",
        "for await (a of b) /[//]/.test(a)",
        "{}\n/[//]/.test(a)",
        "`${/[//]/}`",
        *(
            f"{operand} / 2"
            for operand in (
                "a",
                "f(a)",
                "a[0]",
                "a++",
                "1.",
                "a.in",
                "a.if(b)",
                "'a'",
                "`a`",
                "/a/",
            )
        ),
    ],
)
def test_compact_js_preserves_literals_and_divisions(code):
    assert compact_js(f"{code} // comment\n") == f"{code}\n"


@pytest.mark.parametrize("code", ['"a', "`a", "/a", "/* a", "}"])
def test_compact_js_rejects_an_unmatched_delimiter(code):
    with pytest.raises(ValueError, match="line 2: unmatched"):
        compact_js(f"a;\n{code}\n")
