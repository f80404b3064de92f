"""Pages that a host or an old browser keeps from starting."""

import pytest
from playwright.sync_api import expect

from tests.support.cli_runner import run_cli

PAGE_URL = "http://localhost/index.html"
RECORD_FALLBACK_SCRIPT = """
window.wasFallbackShown = false;
new MutationObserver(() => {
  const elements = [...document.querySelectorAll(".no-script, .script-notice")];
  wasFallbackShown ||= elements.some((element) => element.checkVisibility());
}).observe(document, { childList: true, subtree: true });
"""


@pytest.fixture(scope="module", params=["build", "collect"])
def page_bytes(request, built_page, tmp_path_factory):
    if request.param == "build":
        return built_page.read_bytes()
    directory = tmp_path_factory.mktemp("collect")
    run_cli(directory, "collect", "--out=page.html", "--prompt=永é").check_returncode()
    return (directory / "page.html").read_bytes()


@pytest.fixture
def load_page(browser):
    """Return a function that loads `body` as the mocked response of a host."""
    contexts = []

    def load_response(body, charset="utf-8", init_script="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        content_type = f"text/html; charset={charset}"
        page.route("**/*", lambda route: route.fulfill(body=body, content_type=content_type))
        page.add_init_script(init_script or ";")
        page.goto(PAGE_URL)
        return page

    yield load_response
    for context in contexts:
        context.close()


def assert_fallback_is_shown(page):
    expect(page.locator(".no-script").first).to_be_visible()
    expect(page.locator(".needs-script:visible")).to_have_count(0)


def test_page_starts_under_another_charset_and_never_shows_the_fallback(page_bytes, load_page):
    assert page_bytes.isascii()
    page = load_page(page_bytes, "shift_jis", RECORD_FALLBACK_SCRIPT)
    expect(page.locator("[data-pad=a] canvas")).to_be_attached()
    assert page.evaluate("() => [document.characterSet, wasFallbackShown]") == ["Shift_JIS", False]


@pytest.mark.parametrize(
    ("script_start", "init_script"),
    [(b"<script> ", ""), (b"<script>", "delete String.prototype.isWellFormed")],
    ids=["changed script", "old browser"],
)
def test_page_says_that_its_script_did_not_start(page_bytes, load_page, script_start, init_script):
    page = load_page(page_bytes.replace(b"<script>", script_start), init_script=init_script)
    expect(page.get_by_text("Firefox 121, Safari 16.4")).to_be_visible()
    assert_fallback_is_shown(page)


def test_page_shows_the_fallback_with_scripts_off(page_bytes, load_page):
    page = load_page(page_bytes, java_script_enabled=False)
    assert_fallback_is_shown(page)
    expect(page.locator(".script-notice")).to_be_hidden()
