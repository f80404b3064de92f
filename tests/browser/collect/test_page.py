"""End-to-end tests of the collect page: recording, storage and downloads."""

import json
import random
import re
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import generator
from generator.core.trace import MAX_BYTES, MAX_SAMPLES
from generator.site.collect import MAX_PROMPT_LENGTH, CollectionPlan, render_collect_page
from tests.support.page.pad_actions import draw_line, is_button_enabled, press_button
from tests.support.page.page_driver import PageDriver
from tests.support.traces import DOT, make_scribble

STORAGE_FIXTURE_PATH = Path(__file__).parents[2] / "data" / "collect-storage.json"
MARKUP_TEXT = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }} {limit} ../永"
DRAW_LONG_STROKE_SCRIPT = """(count) => {
  const pad = document.querySelector("[data-pad]");
  const { left, top } = pad.getBoundingClientRect();
  const createEventInit = (i) => ({
    clientX: left + 150 + 45 * Math.sin(i / 50), clientY: top + 150 + 45 * Math.cos(i / 70),
    pressure: 0.5 + 0.4 * Math.sin(i), altitudeAngle: 1.2345, azimuthAngle: 2.3456,
    pointerType: "pen", buttons: 1, bubbles: true,
  });
  const moves = Array.from({ length: count }, (_, i) =>
    new PointerEvent("pointermove", createEventInit(i)));
  pad.dispatchEvent(new PointerEvent("pointerdown", createEventInit(0)));
  pad.dispatchEvent(
    new PointerEvent("pointermove", { ...createEventInit(0), coalescedEvents: moves }));
  pad.dispatchEvent(new PointerEvent("pointerup", createEventInit(0)));
}"""


@pytest.fixture
def build_collect_page(tmp_path):
    def build_page(*prompts, repetitions=2, name="collect.html", title="Samples", **options):
        path = tmp_path / name
        path.write_text(
            render_collect_page(CollectionPlan(title, prompts, repetitions, **options)),
            encoding="utf-8",
        )
        return path.as_uri()

    return build_page


@pytest.fixture
def download_files(tmp_path):
    """Click `button`, store its `count` downloads in tmp_path/corpus, and return their paths."""

    def click_and_download(driver, button="Save", count=1):
        downloads = []

        def is_last_download(download):
            downloads.append(download)
            return len(downloads) == count

        with driver.page.expect_download(is_last_download):
            driver.click_button(button)
        paths = [tmp_path / "corpus" / download.suggested_filename for download in downloads]
        for download, path in zip(downloads, paths, strict=True):
            download.save_as(path)
        return sorted(paths)

    return click_and_download


def fill_labels(driver, name="Ann", device="Slate"):
    driver.page.get_by_label("Writer").fill(name)
    driver.page.get_by_label("Device").fill(device)
    return driver


def write_samples(driver, count=1, first_variant=0, pointer="pen"):
    for variant in range(first_variant, first_variant + count):
        driver.draw_trace("a", make_scribble(variant, samples=10), pointer).click_button("Next")
    return driver


def answer_dialog(driver, open_dialog, accept):
    """Call `open_dialog`, answer the one dialog that it opens, and return its message."""
    messages = []

    def handle_dialog(dialog):
        messages.append(dialog.message)
        if accept:
            dialog.accept()
        else:
            dialog.dismiss()

    driver.page.on("dialog", handle_dialog)
    open_dialog()
    driver.page.remove_listener("dialog", handle_dialog)
    (message,) = messages
    return message


def erase_session(driver, confirm=True):
    return answer_dialog(driver, lambda: driver.click_button("Erase for the next writer"), confirm)


def get_stored_samples(driver):
    items = driver.page.evaluate("() => ({ ...localStorage })")
    return {key: json.loads(value) for key, value in items.items() if key[-1].isdigit()}


def get_progress(driver):
    return driver.get_text("[data-progress]").partition(" ·")[0]


def get_axe_violations(driver):
    return [violation["id"] for violation in Axe().run(driver.page).response["violations"]]


def test_study_reads_the_saved_files_of_two_writers(
    unrepeatable, open_page, download_files, tmp_path
):
    page = tmp_path / "collect.html"
    unrepeatable("collect", "--out", page, "--prompt", "one", "two", "--repetitions", 2)
    driver = open_page(page.as_uri(), width=390, height=660, has_touch=True)
    for first_variant, name in ((0, "Ann"), (4, "Bo")):
        write_samples(fill_labels(driver, name), 4, first_variant, "touch")
        assert get_progress(driver) == "4 of 4 written"
        (file,) = download_files(driver)
        assert "NOT" not in erase_session(driver)
    keys = ("writer", "device", "input", "item", "repetition")
    assert [[trace[key] for key in keys] for trace in generator.read(file)] == [
        ["Bo", "Slate", "touch", item, repetition]
        for item in ("one", "two")
        for repetition in (1, 2)
    ]
    assert driver.requests == [page.as_uri()]

    unrepeatable("study", file.parent, "--out", tmp_path / "results").check_returncode()
    summary = json.loads((tmp_path / "results/summary.json").read_text())
    assert [summary[key] for key in ("samples", "writers", "items", "skipped")] == [8, 2, 2, []]
    groups = summary["matchers"]["dtw"]
    assert (groups["same_writer"]["pairs"], groups["other_writer"]["pairs"]) == (4, 8)


def test_reload_restores_the_session_and_keeps_timestamps_monotonic(
    open_page, build_collect_page, download_files
):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))))
    driver.draw_trace("a", make_scribble(samples=10))
    # Reload during an active stroke.
    driver.focus_pad("a")
    driver.send_pointer_event("down", 20, 20, 0)
    driver.send_pointer_event("move", 90, 40, 16)
    driver.page.reload()
    driver.start_time = 0
    driver.draw_trace("a", make_scribble(1, samples=10))

    assert get_progress(driver) == "Sample 2 of 2"
    driver.click_button("Next")
    first, second = generator.read(*download_files(driver))
    assert (first["writer"], first["device"]) == ("Ann", "Slate")
    assert [len(stroke["x"]) for stroke in second["strokes"]] == [10, 2, 10]
    times = [t for stroke in second["strokes"] for t in stroke["t"]]
    assert times[0] == 0
    assert all(earlier <= later for earlier, later in pairwise(times))
    input_times = make_scribble(1, samples=10)["strokes"][0]["t"]
    assert times[-1] - times[-10] == pytest.approx(input_times[-1] - input_times[0], abs=1)


def test_load_session_restores_storage_written_by_an_earlier_release(
    open_page, build_collect_page, download_files
):
    fixture = json.loads(STORAGE_FIXTURE_PATH.read_text(encoding="utf-8"))
    plan = fixture["plan"]
    url = build_collect_page(
        *plan["prompts"], repetitions=plan["repetitions"], title=plan["title"], name="index.html"
    )
    # Storage keys contain the page's URL path, which differs from the recorded one.
    url_path = urlsplit(url).path.removesuffix("index.html")
    stored_items = {
        key.replace(fixture["url_path"], url_path): value
        for key, value in fixture["local_storage"].items()
    }
    driver = open_page(url)
    driver.page.evaluate("(items) => void Object.assign(localStorage, items)", stored_items)
    driver.page.reload()

    assert get_progress(driver) == "Sample 3 of 4"
    (file,) = download_files(driver)
    actual = json.loads(file.read_bytes())
    ((session_id, _),) = {(item.pop("session"), item.pop("saved_at")) for item in actual["traces"]}
    assert file.name == fixture["download"]["name"].replace(".json", f"-{session_id}.json")
    assert actual == fixture["download"]["content"]

    # The page writes the same keys, and a new stroke continues the stored sample's clock.
    driver.draw_trace("a", make_scribble(samples=4))
    updated_items = driver.page.evaluate("() => ({ ...localStorage })")
    assert updated_items.keys() == stored_items.keys()
    for key, value in stored_items.items():
        stored, updated = json.loads(value), json.loads(updated_items[key])
        if key.endswith(" 2"):
            new_stroke = updated["trace"]["strokes"].pop()
            assert new_stroke["t"][0] >= stored["trace"]["strokes"][-1]["t"][-1]
        assert updated.items() >= stored.items()


def test_back_clear_and_undo_stroke_modify_only_the_current_sample(
    open_page, build_collect_page, download_files
):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))), 2)
    for button in ("Back", "Back", "Clear Your writing"):
        driver.click_button(button)
    driver.draw_trace("a", make_scribble(strokes=3, samples=4))
    for button in ("Undo stroke on Your writing", "Next"):
        driver.click_button(button)
    assert [len(trace["strokes"]) for trace in generator.read(*download_files(driver))] == [2, 1]


def test_redo_after_undo_stroke_erases_nothing(open_page, build_collect_page):
    driver = draw_line(draw_line(open_page(build_collect_page("one")), "a"), "a", 60)
    complete = get_stored_samples(driver)
    shortened = get_stored_samples(press_button(driver, "undo-stroke"))
    assert get_stored_samples(press_button(driver, "redo")) == shortened
    assert get_stored_samples(press_button(driver, "undo")) == complete


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_undo_and_redo_follow_a_linear_history(open_page, build_collect_page, seed):
    random_source = random.Random(seed)
    driver = fill_labels(open_page(build_collect_page("one", repetitions=50)))
    states, index = [{}], 0
    for _ in range(70):
        action = random_source.choice(
            ["draw"] * 4 + ["next", "next", "back", "clear", "undo-stroke", "undo", "undo", "redo"]
        )
        if action == "draw":
            pointer = random_source.choice(["pen", "touch"])
            draw_line(driver, "a", random_source.randrange(10, 90), pointer)
        else:
            press_button(driver, action)
        actual = get_stored_samples(driver)
        if action in ("undo", "redo"):
            index = max(index - 1, 0) if action == "undo" else min(index + 1, len(states) - 1)
        elif actual != states[index]:
            index += 1
            states[index:] = [actual]
        assert actual == states[index]
    for expected in reversed(states[:index]):
        assert get_stored_samples(press_button(driver, "undo")) == expected
    assert not is_button_enabled(driver, "undo")


@pytest.mark.parametrize(("accept", "expected"), [(False, "Ann"), (True, "Bo")])
@pytest.mark.parametrize("trigger", ["blur", "stroke"])
def test_changing_writer_asks_before_relabelling_samples(
    open_page, build_collect_page, download_files, trigger, accept, expected
):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))))
    writer = driver.page.get_by_label("Writer")
    writer.fill("Bo")
    open_dialog = writer.blur if trigger == "blur" else lambda: draw_line(driver, "a")
    assert "“Ann”. Relabel them as “Bo”?" in answer_dialog(driver, open_dialog, accept)
    assert [trace["writer"] for trace in generator.read(*download_files(driver))] == [expected]
    assert writer.input_value() == expected


def test_erase_asks_whether_the_download_arrived_and_keeps_only_the_device(
    open_page, build_collect_page, download_files
):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))))
    (file,) = download_files(driver)
    assert "Check that the file arrived" in driver.get_text("[data-saved]")
    assert re.search(f"Did the download arrive.*{file.stem}", erase_session(driver))
    assert not is_button_enabled(driver, "undo")
    driver.page.reload()
    labels = [driver.page.input_value(f"[name={name}]") for name in ("writer", "device")]
    assert (labels, get_stored_samples(driver)) == (["", "Slate"], {})
    assert download_files(write_samples(fill_labels(driver))) != [file]


def test_saves_of_one_session_share_its_id_and_omit_an_unfinished_sample(
    open_page, build_collect_page, download_files
):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))))
    draw_line(driver, "a")
    saves = []
    for is_finished in (False, True):
        question = answer_dialog(
            driver, lambda: saves.append(generator.read(*download_files(driver))), is_finished
        )
        assert "Is sample 2 (“one”) finished?" in question
        assert ("NOT been saved" in erase_session(driver, confirm=False)) != is_finished
        driver.page.reload()
    assert [len(traces) for traces in saves] == [1, 2]
    first, second, third = (trace for traces in saves for trace in traces)
    assert first["session"] == second["session"] == third["session"]
    assert second["saved_at"] == third["saved_at"]
    assert datetime.fromisoformat(first["saved_at"]) < datetime.fromisoformat(second["saved_at"])


def test_consent_and_the_required_input_type_gate_the_pad(open_page, build_collect_page):
    options = {"instructions": MARKUP_TEXT, "consent": "Terms", "input_type": "pen"}
    driver = fill_labels(open_page(build_collect_page("one", **options)))
    assert driver.get_text(".instructions") == MARKUP_TEXT
    assert "tick the box" in draw_line(driver, "a").get_text("[role=alert]")
    checkbox = driver.page.get_by_role("checkbox")
    checkbox.check()
    assert "with a stylus" in draw_line(driver, "a", pointer="touch").get_text("[role=alert]")
    assert get_stored_samples(driver) == {}
    assert len(get_stored_samples(draw_line(driver, "a"))) == 1
    assert get_axe_violations(driver) == []

    # Reworded consent text keeps the samples, and needs a new agreement. So does the next writer.
    driver.page.goto(build_collect_page("one", **options | {"consent": "New terms"}))
    assert (checkbox.is_checked(), is_button_enabled(driver, "clear")) == (False, True)
    checkbox.check()
    erase_session(driver)
    assert not checkbox.is_checked()


def test_next_and_save_show_an_alert_for_missing_input(open_page, build_collect_page):
    driver = open_page(build_collect_page("one"))
    for trace, button, expected_message in (
        (None, "Save", "nothing to save"),
        (None, "Next", "Write on the pad"),
        (DOT, "Next", "only dots"),
        (make_scribble(samples=6), "Next", "fill in Writer"),
        (None, "Save", "fill in Writer"),
    ):
        if trace:
            driver.draw_trace("a", trace)
        driver.click_button(button)
        assert expected_message in driver.get_text("[role=alert]")
    assert get_progress(driver) == "Sample 1 of 2"


def test_storage_is_isolated_by_plan_and_path(open_page, build_collect_page):
    url = build_collect_page("one")
    driver = write_samples(fill_labels(open_page(url)))
    # The same plan in another file, then another plan in the same file.
    for prompt, name in (("one", "copy.html"), ("two", "collect.html")):
        driver.page.goto(build_collect_page(prompt, name=name))
        assert (get_progress(driver), driver.page.input_value("[name=writer]")) == (
            "Sample 1 of 2",
            "",
        )
        write_samples(fill_labels(driver, "Bo"), 2)
        erase_session(driver)
    driver.page.goto(build_collect_page("one"))
    assert (get_progress(driver), driver.page.input_value("[name=writer]")) == (
        "Sample 2 of 2",
        "Ann",
    )

    assert "NOT been saved" in erase_session(driver, confirm=False)
    assert get_progress(driver) == "Sample 2 of 2"
    erase_session(driver)
    assert (get_progress(driver), driver.page.input_value("[name=writer]")) == ("Sample 1 of 2", "")
    assert get_stored_samples(driver) == {}


def test_storage_change_updates_a_second_tab(open_page, build_collect_page):
    driver = open_page(url := build_collect_page("one"))
    second_tab = PageDriver(driver.page.context, url)
    driver.page.bring_to_front()
    write_samples(fill_labels(driver))
    expect(second_tab.page.locator("[data-progress]")).to_contain_text("Sample 2 of 2")


def test_load_session_skips_only_the_invalid_record(open_page, build_collect_page, download_files):
    driver = write_samples(fill_labels(open_page(build_collect_page("one"))), 2)
    driver.page.evaluate(
        "() => localStorage.setItem(Object.keys(localStorage).find((k) => / 0$/.test(k)), '{}')"
    )
    driver.page.reload()
    assert get_progress(driver) == "Sample 1 of 2"
    assert [trace["repetition"] for trace in generator.read(*download_files(driver))] == [2]


def test_disabled_storage_shows_a_warning_and_save_still_works(
    open_page, build_collect_page, download_files
):
    driver = open_page(build_collect_page("one"))
    assert driver.get_text("[data-storage-warning]") == ""
    driver.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    driver.page.reload()
    assert "Save before you leave" in driver.get_text("[data-storage-warning]")
    assert len(generator.read(*download_files(write_samples(fill_labels(driver), 2)))) == 2


def test_save_splits_a_session_that_exceeds_storage_quota_and_max_bytes(
    open_page, build_collect_page, download_files
):
    count = 8
    driver = fill_labels(open_page(build_collect_page("永" * MAX_PROMPT_LENGTH, repetitions=count)))
    driver.focus_pad("a")
    for _ in range(count):
        driver.page.evaluate(DRAW_LONG_STROKE_SCRIPT, MAX_SAMPLES)
        driver.click_button("Next")
    assert "Save before you leave" in driver.get_text("[data-storage-warning]")

    files = download_files(driver, count=4)
    assert all(MAX_BYTES / 2 < file.stat().st_size <= MAX_BYTES for file in files)
    traces = [trace for file in files for trace in generator.read(file)]
    assert [trace["repetition"] for trace in traces] == list(range(1, count + 1))
    assert {len(trace["strokes"][0]["x"]) for trace in traces} == {MAX_SAMPLES}
    assert download_files(driver, "File 3 of 4") == [files[2]]


def test_prompts_and_labels_are_rendered_as_text(
    open_page, build_collect_page, download_files, tmp_path
):
    driver = open_page(build_collect_page(MARKUP_TEXT + "W" * 60, title=MARKUP_TEXT), width=320)
    (file,) = download_files(write_samples(fill_labels(driver, MARKUP_TEXT, MARKUP_TEXT)))
    (trace,) = generator.read(file)
    assert [driver.get_text("h1"), trace["writer"], trace["device"]] == [MARKUP_TEXT] * 3
    assert driver.get_text("[data-item]") == trace["item"] == MARKUP_TEXT + "W" * 60
    assert file.name.startswith("script-img-src-x")
    assert driver.page.locator("img").count() == 0
    assert driver.page.evaluate("() => document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_page_has_no_axe_violations_and_fits_a_phone_viewport(
    open_page, build_collect_page, scheme
):
    driver = open_page(
        build_collect_page("one", repetitions=1), width=390, height=660, color_scheme=scheme
    )
    expect(driver.page.get_by_role("button", name="Next", exact=True)).to_be_in_viewport(ratio=1)
    assert "Safari may clear that storage after a week" in driver.get_text("main")
    # Check the page with an alert, then in its finished state.
    driver.click_button("Next")
    assert get_axe_violations(driver) == []
    write_samples(fill_labels(driver))
    assert get_axe_violations(driver) == []
