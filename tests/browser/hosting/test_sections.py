import pytest
from playwright.sync_api import expect

from generator.site.sections import SECTIONS
from tests.support.page.host_sites import SVG_IMAGE, build_site

INSPECT_PAGE_SCRIPT = """() => ({
  deadLinks: [...document.querySelectorAll("a[href^='#']")]
    .map((link) => link.hash)
    .filter((hash) => !document.getElementById(hash.slice(1))),
  pendingValues: [...document.querySelectorAll("[data-text]")]
    .filter((element) => element.checkVisibility() && element.textContent === "…")
    .map((element) => element.dataset.text),
  emptyPlots: [...document.querySelectorAll(".plot")]
    .filter((plot) => plot.checkVisibility() && !plot.childElementCount)
    .map((plot) => plot.ariaLabel),
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
})"""


@pytest.mark.parametrize("section", SECTIONS)
def test_a_section_works_alone_in_a_sandboxed_frame(tmp_path, built_page, open_page, section):
    path = build_site(tmp_path, {}, f"--section={section}")
    assert path.stat().st_size < built_page.stat().st_size
    course_path = path.with_name("course.html")
    course_path.write_text(
        '<iframe src="index.html" sandbox="allow-scripts" width="600" height="800"></iframe>'
    )
    page = open_page(course_path.as_uri()).page
    (frame,) = page.main_frame.child_frames
    for name, slope in (("a", 20), ("b", 22)):
        box = frame.locator(f"[data-pad={name}]").bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down()
        for step in range(1, 9):
            page.mouse.move(box["x"] + 20 + slope * step, box["y"] + 20 + step**2)
        page.mouse.up()
    frame.wait_for_function("() => unrepeatable.report()?.traces.b.samples < 12")
    frame.locator(f"#{section}").scroll_into_view_if_needed()
    frame.locator("html:not([data-busy])").wait_for()

    expect(frame.locator("#draw [data-audit-count]")).to_have_text("0")
    expected = {"deadLinks": [], "pendingValues": [], "emptyPlots": [], "overflow": 0}
    assert frame.evaluate(INSPECT_PAGE_SCRIPT) == expected


def test_a_hosts_styles_and_images_load_under_the_policy(tmp_path, open_page):
    files = {
        "style.css": ":root { --a: #0f0; --costly: #00f }\r\n"
        'h1::after { content: "é</style>"; background: url(a.svg) }',
        "content/intro.md": "![A plot](../a.svg)",
        "a.svg": SVG_IMAGE,
    }
    driver = open_page(build_site(tmp_path, files, "--section=alignment").as_uri())
    actual = driver.page.evaluate(
        """() => {
          const getInkColor = (canvas) => {
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            const alphaIndex = data.findIndex((value, index) => index % 4 === 3 && value > 50);
            return [...data.slice(alphaIndex - 3, alphaIndex)];
          };
          return [
            getInkColor(document.querySelector("[data-pad=a] canvas")),
            getInkColor(document.querySelector(".matrix canvas")),
            getComputedStyle(document.querySelector("h1"), "::after").content,
            document.querySelector("#intro img").naturalWidth,
          ];
        }"""
    )
    assert actual == [[0, 255, 0], [0, 0, 255], '"é</style>"', 30]
    assert (len(driver.requests), driver.get_text("[data-audit-count]")) == (1, "0")
