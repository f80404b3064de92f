"""The page's self-test passes, and detects mutations of the code under test."""

import re

import pytest

from generator.output.csp import build_content_security_policy

MUTATIONS = [
    ("diagonal < up ? diagonal : up", "up", "hand-matrix"),
    ("minimum < left ? minimum : left", "minimum", "brute-force"),
    ("if (diagonal <= threshold)", "if (diagonal < up)", "ties"),
    ("(length * i) / stepCount", "length * (i / stepCount) ** 2", "resampling"),
    ("return 2 + edge - previousEdge", "return 3 + edge - previousEdge", "two-per-stroke"),
    ("Math.max(mad, EPSILON)", "Math.max(1.4826 * mad, EPSILON)", "standardisation"),
    ("settings.scale ? diagonal : 1", "1", "moved-and-scaled"),
    ("applied.pressure = 0;", "", "pressure-guard"),
    ("applied.direction = 1;", "", "weight-guard"),
    ('cautions.push("identical")', "{}", "forced-zeros"),
    ("if (mad < EPSILON)", "if (false)", "epsilon"),
    ("pace > PACE_THRESHOLD_PERCENT", "pace > 0", "sampled-twice"),
    ("settings.window ?? n + m", "n + m", "no-path-window"),
    ("size > MAX_BYTES", "size > MAX_BYTES + 1", "byte-limit"),
    ("> MAX_SAMPLES", "> MAX_SAMPLES + 1", "sample-limit"),
    ("> MAX_STROKES", "> MAX_STROKES + 1", "stroke-limit"),
    ("SHAPE_TURNING_MARGIN + Math.min(a, b)", "1", "shape-differs"),
    ("computeMean(magnitudes)", "computeMedian(magnitudes)", "pace-gap"),
    ("/ Math.sqrt(spread)", "/ spread", "motion"),
    ("durationRatio ** MOTION_DURATION_EXPONENT", "1", "motion"),
    ("minDistance < Math.min(", "minDistance > Math.min(", "replay"),
    ("RELAXATIONS[reason]", "{ ...RELAXATIONS[reason], direction: 2 }", "relaxed-strokes"),
    ("RELAXATIONS[reason]", "{ window: null, stroke_constraint: false }", "relaxed-window"),
]
#: The modules that `runCase` needs. They do not use the DOM.
METHOD_MODULE_PATTERN = re.compile(r"core/|method/|formats/|self-test/cases")
RUN_CASE_SCRIPT = """([source, name]) => new Function("name", `${source}
  const steps = runCase(SELF_TEST_CASES.find((testCase) => testCase.name === name));
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value.passed;
  }`)(name)"""


def get_inline_source(html, tag):
    return re.search(f"<{tag}>(.*?)</{tag}>", html, re.DOTALL)[1]


@pytest.fixture(scope="module")
def method_source(built_page):
    script = get_inline_source(built_page.read_text(encoding="utf-8"), "script")
    modules = re.findall(r"^// ---- (.*?)\n(.*?)(?=^// ---- )", script, re.DOTALL | re.MULTILINE)
    return "".join(body for name, body in modules if METHOD_MODULE_PATTERN.match(name))


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page


@pytest.mark.parametrize(("original", "mutation", "case"), MUTATIONS)
def test_mutated_method_fails_the_corresponding_case(
    browser, blank_page, method_source, original, mutation, case
):
    assert original in method_source
    mutant = method_source.replace(original, mutation)
    assert blank_page.evaluate(RUN_CASE_SCRIPT, [method_source, case]) is True
    assert blank_page.evaluate(RUN_CASE_SCRIPT, [mutant, case]) is False


def test_self_test_runs_on_load_and_folds_the_passing_cases(open_page):
    driver = open_page()
    case_count = driver.page.locator("[data-check]").count()
    assert driver.page.locator("[data-check][data-state=pass]").count() == case_count
    assert f"All {case_count} cases passed" in driver.get_text("#check")
    assert driver.page.locator("[data-check]:visible").count() == 0


def test_failing_case_is_open_and_the_others_stay_folded(open_page, built_page, tmp_path):
    html = built_page.read_text(encoding="utf-8")
    script, style = get_inline_source(html, "script"), get_inline_source(html, "style")
    mutant = script.replace("applied.direction = 1;", "")
    html = html.replace(script, mutant).replace(
        build_content_security_policy(script, style), build_content_security_policy(mutant, style)
    )
    (tmp_path / "index.html").write_text(html, encoding="utf-8")

    driver = open_page((tmp_path / "index.html").as_uri())
    driver.click_button("Run it again")
    (row,) = driver.wait_until_idle().page.locator("[data-check]:visible").all()
    assert row.get_attribute("data-check") == "weight-guard"
    assert row.get_attribute("data-state") == "fail"
    assert "expected 1, got 0" in row.inner_text()
    assert re.search(r"1 of \d+ cases failed.*Do not trust", driver.get_text("#check"))
