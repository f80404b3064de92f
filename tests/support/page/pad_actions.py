"""Short strokes and button presses, for tests of the pads and their history."""

COUNT_PAINTED_PIXELS_SCRIPT = """(name) => {
  const canvas = document.querySelector(`[data-pad=${name}] canvas`);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, index) => index % 4 === 3 && value > 128).length;
}"""


def draw_line(driver, pad, y=40, pointer="pen", final_phase="up"):
    """Dispatch a horizontal stroke of two samples at height `y`, in one round trip."""
    properties = {"pointerType": pointer}
    driver.dispatch_untrusted_events(
        pad,
        ("down", 20, y, properties),
        ("move", 120, y, properties),
        (final_phase, 120, y, properties),
    )
    return driver


def press_button(driver, action, pad=None, index=0):
    """Click a `data-action` button, in the frame of `pad` if given, even if it is aria-disabled."""
    frame = f'.pad-frame:has([data-pad="{pad}"]) ' if pad else ""
    driver.page.locator(f'{frame}[data-action="{action}"]').nth(index).dispatch_event("click")
    return driver


def is_button_enabled(driver, action):
    button = driver.page.locator(f'[data-action="{action}"]').first
    return button.get_attribute("aria-disabled") == "false"


def count_painted_pixels(driver, pad="a"):
    """Return the number of mostly opaque pixels on `pad`, which excludes faint ink."""
    return driver.page.evaluate(COUNT_PAINTED_PIXELS_SCRIPT, pad)


def get_labels(driver):
    return [trace["label"] for trace in driver.get_file()["traces"]]


def wait_for_frames(driver):
    driver.page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
