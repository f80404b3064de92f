"""The settings' controls, their notice, the results panel and the URL fragment."""

import generator
from generator.core.placeholders import format_value
from generator.core.settings import DEFAULTS, SETTINGS
from tests.support.traces import VECTOR_TRACES, make_scribble


def get_changed_settings(driver):
    settings = driver.get_report()["settings"]
    return {name: value for name, value in settings.items() if value != DEFAULTS[name]}


def wait_for_fragment(driver, fragment):
    driver.page.wait_for_function("fragment => location.hash === fragment", arg=fragment)


def test_options_show_the_python_scores_and_mark_the_default(open_page, ledger_url):
    a, b = VECTOR_TRACES["three"], VECTOR_TRACES["three2"]
    driver = open_page(ledger_url).open_traces(a, b, smoothing=True)
    options = driver.page.locator(".option [type=radio]").evaluate_all(
        """inputs => inputs.map(({ name, value, parentElement: label }) =>
          [name, value, label.querySelector(".number").innerText, !!label.querySelector("i")])"""
    )
    assert len(options) == sum(len(setting.options) for setting in SETTINGS.values())
    for name, text, actual, is_marked in options:
        value = SETTINGS[name].parse_value(text)
        report = generator.compare(a, b, **{"smoothing": True, name: value})
        score = report["scores"]["weighted"]["b"]["score"]
        assert actual == ("no path" if score is None else format_value(score, "score"))
        assert is_marked == (value == DEFAULTS[name])


def test_number_box_follows_the_setting_and_reset_keeps_the_focus(open_page, ledger_url):
    driver = open_page(ledger_url)
    box = driver.page.get_by_label("Points: other")
    for text, expected_text, points in [("77", "77", 77), ("3", "77", 77), ("", "", 128)]:
        box.fill(text)
        box.press("Enter")
        assert box.input_value() == expected_text
        assert driver.get_report()["settings"]["points"] == points
    box.fill("77")
    driver.choose_setting("points", 32)
    assert box.input_value() == ""

    driver.page.locator(".panel [data-action=reset]").press("Enter")
    assert get_changed_settings(driver.wait_until_idle()) == {}
    assert driver.page.locator(".settings-notice:visible").count() == 0
    assert driver.page.evaluate("() => document.activeElement.matches('.panel')")


def test_panel_names_each_change_and_fits_small_screens(open_page, ledger_url):
    driver = open_page(ledger_url, "#window=4&smoothing=true", width=844, height=390)
    driver.open_traces(make_scribble(0, 4, 12), make_scribble(1, 3, 12))
    panel = driver.page.locator(".panel")
    assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    assert panel.bounding_box()["height"] < 390
    driver.page.set_viewport_size({"width": 390, "height": 660})
    assert "Smoothing: on · Window: 4" in driver.get_text(".panel")
    assert panel.bounding_box()["height"] < 660 / 6
    driver.page.locator(".panel [data-action=reset]").click()
    driver.click_button("Back to the example")
    assert driver.wait_until_idle().page.locator(".panel").bounding_box()["height"] < 50


def test_in_page_link_keeps_the_settings_through_reload_and_history(open_page):
    driver = open_page(fragment="#window=8")
    driver.page.locator('a[href="#ledger"]').first.click()
    wait_for_fragment(driver, "#ledger&window=8")
    driver.choose_setting("window", 4)
    driver.page.go_back()
    wait_for_fragment(driver, "#window=4")
    driver.page.go_forward()
    wait_for_fragment(driver, "#ledger&window=4")
    driver.page.reload()
    assert get_changed_settings(driver) == {"window": 4}

    copy = open_page(driver.page.url)
    assert get_changed_settings(copy) == {"window": 4}
    assert abs(copy.page.locator("#ledger").bounding_box()["y"]) < 200


def test_every_mistake_is_reported_and_history_errors_are_harmless(open_page, ledger_url):
    driver = open_page(ledger_url, "#points=3&colour=red&window=4&smoothing")
    for name in ("points", "colour", "setting smoothing"):
        assert name in driver.get_text("[role=alert]")
    assert get_changed_settings(driver) == {"window": 4}

    driver.page.evaluate(
        "() => { history.replaceState = () => { throw new DOMException('', 'SecurityError') } }"
    )
    driver.choose_setting("window", 8)
    assert get_changed_settings(driver) == {"window": 8}
    assert driver.page.text_content("[role=alert]") == ""


def test_print_unfolds_every_note(open_page):
    page = open_page().page
    folded_text = page.locator("[data-choice=privacy] details p")
    page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0
    page.evaluate("() => dispatchEvent(new Event('afterprint'))")
    assert not folded_text.evaluate("text => text.checkVisibility()")
    page.emulate_media(media="print")
    assert folded_text.evaluate("text => text.checkVisibility()")
