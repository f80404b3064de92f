import pytest

from generator.output.css_comments import remove_css_comments


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("/* it's\n * x */\na {\n  /* y */\n  top: 0; /* z */\n}\n", "a {\n  top: 0;\n}\n"),
        ("/* x */ a { top: 0 } /* y */\n", " a { top: 0 }\n"),
        ("a /* x */b", "a b"),
        ("a/* x */ b", "a b"),
        ("a/* x */.b { margin: 0/* y */0 }", "a/**/.b { margin: 0/**/0 }"),
    ],
)
def test_remove_css_comments_preserves_token_boundaries(css, expected):
    assert remove_css_comments(css) == expected


@pytest.mark.parametrize(
    "value", [r'"\" /* x */"', "'/* x */'", "url(a/*x*/b)", 'url("a) /* x */")']
)
def test_remove_css_comments_preserves_strings_and_urls(value):
    assert remove_css_comments(f"a {{ content: {value} }} /* y */") == f"a {{ content: {value} }}"
