import random

from generator.core.placeholders import render_placeholders
from tests.support.page.js_modules import call_js_function

FORMAT_SPECS = (None, "0", "1", "6", "count", "score", "seconds", "stroke")


def test_render_placeholders_matches_python(browser, tmp_path):
    rng = random.Random(0)
    values = [None, True, False, "arc", 0, -0.0, 1, 100, 0.001, 999.5, 1e21, -1e22, 1e300, 5e-324]
    values += [rng.randint(-4000, 4000) / rng.choice((2, 8, 128, 1000)) for _ in range(500)]
    values += [rng.uniform(-1, 1) * 10 ** rng.randint(-12, 24) for _ in range(500)]
    template = " ".join(
        f"{{a.b:{format_spec}}}" if format_spec else "{a.b}" for format_spec in FORMAT_SPECS
    )
    cases = [[template + " {a.c.d} {aé}", {"a": {"b": value}}] for value in values]
    actual = call_js_function(
        browser,
        tmp_path,
        'import { renderPlaceholders } from "./core/placeholders.js";',
        "renderPlaceholders",
        cases,
    )
    assert actual == [render_placeholders(*case) for case in cases]
