"""The reports of `study` and `examine`, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.study_samples import make_model_traces, make_traces_with_forgeries, save_traces

HTML_LIKE_LABEL = '<img src=x onerror="alert(1)">$\\frac{$' + "W" * 60


@pytest.fixture(scope="module")
def report_directory(unrepeatable, tmp_path_factory):
    directory = tmp_path_factory.mktemp("reports")
    traces = [
        *make_model_traces(),
        *(trace | {"item": HTML_LIKE_LABEL} for trace in make_traces_with_forgeries()),
    ]
    replacements = {"Model writer 1": HTML_LIKE_LABEL, "Model tablet 1": HTML_LIKE_LABEL}
    traces = [
        trace
        | {label: replacements.get(trace[label], trace[label]) for label in ("writer", "device")}
        for trace in traces
    ]
    corpus = save_traces(directory / "corpus.json", *traces)
    matchers = ("--matcher=fastdtw", "--matcher=sc-dtw")
    unrepeatable("study", corpus, "--out", directory, "--segment", *matchers).check_returncode()
    input_paths = (
        save_traces(directory / "q.json", traces[5]),
        save_traces(directory / "known.json", *traces[:3]),
    )
    unrepeatable("examine", *input_paths, "--out", directory / "examine.html").check_returncode()
    return directory


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1100, "light")])
@pytest.mark.parametrize("name", ["report.html", "examine.html"])
def test_report_is_self_contained_accessible_and_labelled_synthetic(
    browser, report_directory, name, width, scheme
):
    console_messages, requests = [], []
    with browser.new_context(
        viewport={"width": width, "height": 800}, color_scheme=scheme
    ) as context:
        page = context.new_page()
        page.on("console", lambda message: console_messages.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((report_directory / name).as_uri())
        assert (console_messages, requests) == ([], [page.url])
        page.evaluate("() => document.querySelectorAll('details').forEach((d) => d.open = true)")

        assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
        assert page.evaluate("() => document.documentElement.scrollWidth") == width
        assert page.locator("img, [style]").count() == 0
        assert HTML_LIKE_LABEL in page.inner_text("main")
        captions = page.locator("main > figure > figcaption").all_inner_texts()
        assert captions
        assert all(caption.startswith("Synthetic") for caption in captions)


def test_report_plots_use_theme_colours(browser, report_directory):
    with browser.new_context(color_scheme="dark") as context:
        page = context.new_page()
        page.goto((report_directory / "report.html").as_uri())
        stroke_colours = page.locator(".plot path").evaluate_all(
            "(paths) => paths.map((path) => getComputedStyle(path).stroke)"
        )
        assert (
            page.locator("b.forged").evaluate("(b) => getComputedStyle(b).color") in stroke_colours
        )
