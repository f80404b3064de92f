/**
 * Restores a slider when a touch on it turns out to be a scroll. Chromium moves a slider to the
 * finger on contact, before it can know that.
 */
export function protectSlidersFromScrolling() {
  addEventListener("pointerdown", ({ target: slider }) => {
    if (!(slider instanceof HTMLInputElement && slider.type === "range")) return;
    const { value } = slider;
    slider.onpointercancel = () => {
      slider.value = value;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
  });
}
