"""Drives a built page with trusted input events, sent through the Chrome DevTools Protocol."""

import json

from tests.support.traces import make_trace_file

DISPATCH_EVENTS_SCRIPT = """(json) => {
  const [padName, events] = JSON.parse(json);
  const pad = document.querySelector(`[data-pad="${padName}"]`);
  const { left, top } = pad.getBoundingClientRect();
  const createProperties = ([x, y, overrides]) =>
    ({ clientX: left + x, clientY: top + y, pressure: 0.5, tiltX: 0, tiltY: 0, ...overrides });
  for (const [phase, x, y, { entries, ...overrides }] of events) {
    const buttons = phase === "up" ? 0 : 1;
    const init = { bubbles: true, pointerId: 77, pointerType: "pen", buttons };
    const event = new PointerEvent(`pointer${phase}`, init);
    const properties = createProperties([x, y, overrides]);
    if (entries) properties.getCoalescedEvents = () => entries.map(createProperties);
    for (const [key, value] of Object.entries(properties))
      Object.defineProperty(event, key, { value });
    pad.dispatchEvent(event);
  }
}"""


class PageDriver:
    """One tab at `url`. Records its errors in `errors` and its request URLs in `requests`."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._record_console_error)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.devtools = context.new_cdp_session(self.page)
        self.page.goto(url)
        self.start_time = 0

    def _record_console_error(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def wait_until_idle(self):
        self.page.wait_for_function("() => !document.documentElement.hasAttribute('data-busy')")
        return self

    def get_report(self):
        return json.loads(self.page.evaluate("() => JSON.stringify(unrepeatable.report())"))

    def get_file(self):
        return json.loads(self.page.evaluate("() => JSON.stringify(unrepeatable.file())"))

    def get_text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def click_button(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def choose_setting(self, name, value):
        self.page.locator(f'[name="{name}"][value="{value}"]').check()

    def open_bytes(self, data, name="marks.json"):
        """Upload `data` as a file named `name`, and wait until it is loaded or rejected."""
        self.page.evaluate(
            """() => {
              document.querySelector("[role=alert]").textContent = "opening";
            }"""
        )
        upload = {"name": name, "mimeType": "application/json", "buffer": data}
        self.page.set_input_files("input[type=file]", upload)
        self.page.wait_for_function(
            "() => document.querySelector('[role=alert]').textContent !== 'opening'"
        )
        return self.wait_until_idle()

    def open_traces(self, *traces, **settings):
        return self.open_bytes(json.dumps(make_trace_file(*traces, **settings)).encode())

    def focus_pad(self, pad):
        """Scroll `pad` into view and return its bounding box.

        The `x` and `y` of later events are relative to that box, and `t` to `start_time`.
        """
        pad_locator = self.page.locator(f'[data-pad="{pad}"]')
        pad_locator.scroll_into_view_if_needed()
        self.pad_box = pad_locator.bounding_box()
        self.time_origin, now = self.page.evaluate(
            "() => [performance.timeOrigin, performance.now()]"
        )
        self.start_time = max(now, self.start_time)
        return self.pad_box

    def create_pointer_event(self, phase, x, y, t, pointer="pen", force=0.5, **overrides):
        """Return Input.dispatchMouseEvent parameters. `phase` is "down", "move" or "up"."""
        return {
            "type": {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase],
            "x": self.pad_box["x"] + x,
            "y": self.pad_box["y"] + y,
            "timestamp": (self.time_origin + self.start_time + t) / 1000,
            "pointerType": pointer,
            "force": force,
            "button": "left",
            "buttons": 0 if phase == "up" else 1,
            "clickCount": 1,
        } | overrides

    def send_pointer_event(self, *arguments, **overrides):
        self.devtools.send(
            "Input.dispatchMouseEvent", self.create_pointer_event(*arguments, **overrides)
        )

    def send_coalesced_events(self, events):
        """Send `events` while the page's main thread is blocked, so that they are coalesced."""
        target = self.devtools.send("Target.getTargetInfo")["targetInfo"]["targetId"]
        session = self.devtools.send(
            "Target.attachToTarget", {"targetId": target, "flatten": False}
        )
        busy_wait = "for (const end = performance.now() + 1000; performance.now() < end; );"
        commands = [("Runtime.evaluate", {"expression": busy_wait})]
        commands += [("Input.dispatchMouseEvent", event) for event in events]
        for command_id, (method, parameters) in enumerate(commands):
            # Unlike a direct command, sendMessageToTarget returns before the page handles it.
            message = json.dumps({"id": command_id, "method": method, "params": parameters})
            self.devtools.send("Target.sendMessageToTarget", session | {"message": message})

    def dispatch_untrusted_events(self, pad, *events):
        """Dispatch synthetic events on `pad`, to simulate input that Chromium never produces.

        Each event is (phase, x, y, properties). The property `entries` lists its coalesced events,
        each as (x, y, properties).
        """
        self.focus_pad(pad)
        self.page.evaluate(DISPATCH_EVENTS_SCRIPT, json.dumps([pad, events]))

    def get_strokes(self, index=0):
        return self.get_file()["traces"][index]["strokes"]

    def save_file(self, directory):
        """Click Save, store the download in `directory`, and return its path."""
        with self.page.expect_download() as download:
            self.click_button("Save")
        path = directory / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def send_touch_event(self, phase, t, *touches):
        """`phase` is "Start", "Move", "End" or "Cancel". Each touch is (id, x, y)."""
        points = [
            {"id": touch_id, "x": self.pad_box["x"] + x, "y": self.pad_box["y"] + y}
            for touch_id, x, y in touches
        ]
        timestamp = (self.time_origin + self.start_time + t) / 1000
        event = {"type": f"touch{phase}", "touchPoints": points, "timestamp": timestamp}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def draw_trace(self, pad, trace, pointer="pen"):
        """Send one event per sample of `trace`, whose coordinates are relative to `pad`."""
        self.focus_pad(pad)
        for stroke in trace["strokes"]:
            pressures = stroke.get("pressure", [0.5] * len(stroke["x"]))
            samples = list(zip(stroke["x"], stroke["y"], stroke["t"], pressures, strict=True))
            for index, (x, y, t, force) in enumerate(samples):
                if pointer == "touch":
                    self.send_touch_event("Move" if index else "Start", t, (0, x, y))
                else:
                    self.send_pointer_event("move" if index else "down", x, y, t, pointer, force)
            if pointer == "touch":
                self.send_touch_event("End", t)
            else:
                self.send_pointer_event("up", x, y, t, pointer)
        self.start_time += t
        return self.wait_until_idle()
