import pytest

from generator.output.ascii import escape_script, escape_style


@pytest.mark.parametrize(
    ("script", "expected"),
    [('"é😀"', r'"\u00e9\ud83d\ude00"'), (r'"\é"', r'"\u00e9"'), (r'"\\é"', r'"\\\u00e9"')],
)
def test_escape_script_keeps_the_value_of_a_string(script, expected):
    assert escape_script(script) == expected


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ('"é a"', r'"\e9  a"'),
        ("a\r\nb\0", "a\nb\\0 "),
        ('"</style>" (width < 1px)', r'"<\/style>" (width < 1px)'),
    ],
)
def test_escape_style_leaves_nothing_that_an_html_parser_would_change(css, expected):
    assert escape_style(css) == expected
