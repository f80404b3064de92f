import re

from generator.precompute import load_site_data
from tests.support.page.host_sites import build_site
from tests.support.page.pseudo_translation import create_translated_files, format_messages
from tests.support.traces import make_scribble, make_trace_file

CORPORA = load_site_data("reference")["corpora"].values()
#: What keeps its spelling: citations, the names of corpora, a setting as it is typed in the
#: address, and the marker that `open_bytes` writes.
NAME = re.compile(
    "|".join(
        [
            *(re.escape(corpus[key]) for key in ("credit", "name") for corpus in CORPORA),
            re.escape(load_site_data("published")["citation"]),
            r"MOBISIG|SVC2004|(doi:)?10\.\d{4}/\S+|(?<![a-z] )points|^opening$",
        ]
    )
)
#: Collects every text that the page ever has, visible or not, apart from code and formulas.
RECORD_TEXTS_SCRIPT = """() => {
  const attributes = /^(aria-(label|valuetext|description)|title|alt|placeholder|data-prompt)$/;
  window.texts = new Set([document.querySelector("meta[name=description]").content]);
  const recordElement = (element) => {
    if (element.closest("script, noscript, style, code, math, [translate=no]")) return;
    for (const node of element.childNodes) if (node instanceof Text) texts.add(node.data);
    for (const { name, value } of element.attributes) if (attributes.test(name)) texts.add(value);
  };
  const recordTree = (root) => [root, ...root.querySelectorAll("*")].forEach(recordElement);
  recordTree(document.documentElement);
  new MutationObserver((records) => {
    for (const { target } of records) recordTree(target.closest ? target : target.parentElement);
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["aria-label", "aria-valuetext"],
  });
}"""
#: Opens the details, and operates each control of the figures and the check.
OPERATE_FIGURES_SCRIPT = """async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const selector = "figure, figure :is(button, input, [role=slider]), [data-action=check]";
  for (const element of document.querySelectorAll(selector)) {
    element.scrollIntoView();
    element.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    if (!element.dataset.set) element.click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}"""


def test_a_translated_page_has_no_english(tmp_path, open_page):
    driver = open_page(build_site(tmp_path, create_translated_files()).as_uri())
    driver.page.evaluate(RECORD_TEXTS_SCRIPT)
    for index, pad in enumerate(("a", "b", "forgery", "repeat", "attempt")):
        driver.draw_trace(pad, make_scribble(index))
    driver.page.evaluate(OPERATE_FIGURES_SCRIPT)
    driver.wait_until_idle()
    driver.open_traces(make_scribble(), make_scribble(1, strokes=2))
    bad_files = (make_trace_file({"strokes": value}) for value in ([], [{"x": [1, 2], "y": []}]))
    for data in ("{", "", "\x89PNG", *(str(file).replace("'", '"') for file in bad_files)):
        driver.open_bytes(data.encode("latin-1"), "1")
    driver.page.evaluate("() => { location.hash = 'points=1' }")
    driver.wait_until_idle()

    texts = driver.page.evaluate("() => [...texts]")
    english_texts = [text for text in texts if re.search("[A-Za-z]{2}", NAME.sub("", text))]
    assert driver.page.locator("[data-check]:not([data-state=pass])").count() == 0
    assert len(texts) > 500
    assert not english_texts, "\n".join(english_texts)


def test_messages_and_metadata_stay_text(tmp_path, open_page):
    suffix = ' </script><u x="">*e* [l](#l) &amp; %s'
    files = {
        "unrepeatable.toml": "".join(
            f"{key} = '{suffix}'\n" for key in ("title", "author", "description")
        ),
        "content/messages.toml": format_messages(lambda text: text + suffix),
    }
    page = open_page(build_site(tmp_path, files).as_uri()).page
    assert page.locator("u, a[href='#l'], em:text-is('e')").count() == 0
    assert page.title() == suffix.strip()
    assert page.locator("[data-action=save]").text_content() == f"Save{suffix}"
