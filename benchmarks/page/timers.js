// Timing instrumentation that is injected into the page. Durations are in milliseconds.

const timings = {
  /** @type {number[]} */ paints: [],
  /** @type {number[]} */ longTasks: [],
  /** @type {number[]} */ pointerMoves: [],
  textUpdate: Number.NaN,
};
Object.assign(globalThis, { timings, timeTextUpdates, timeUntilIdle, dispatchStroke });

new PerformanceObserver((list) => {
  timings.longTasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

/**
 * Calls `onDuration` with the time spent in the page's listeners for each event of `type`.
 * @param {string} type @param {(duration: number) => void} onDuration
 */
function timeListeners(type, onDuration) {
  let startTime = 0;
  const recordStartTime = () => {
    startTime = performance.now();
  };
  addEventListener(type, recordStartTime, { capture: true });
  addEventListener(type, () => onDuration(performance.now() - startTime));
}

timeListeners("pointermove", (duration) => timings.pointerMoves.push(duration));

// Time to paint is the event's listeners plus the next frame's style, layout and paint.
// It excludes the idle time before the next display refresh.
for (const type of ["pointerup", "change"]) {
  let listenerDuration = 0;
  timeListeners(type, (duration) => {
    listenerDuration = duration;
  });
  const timeNextPaint = () =>
    onNextPaint((frameDuration) => timings.paints.push(listenerDuration + frameDuration));
  addEventListener(type, timeNextPaint, { capture: true });
}

/** @param {(frameDuration: number) => void} callback called after the next frame is painted */
function onNextPaint(callback) {
  requestAnimationFrame(() => {
    const frameStartTime = performance.now();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      callback(performance.now() - frameStartTime);
      port1.close();
    };
    port2.postMessage(null);
  });
}

/**
 * Keeps in `timings.textUpdate` the time from the latest pen lift to the paint of the changed text
 * at `selector`. It includes all waiting for display refreshes.
 * @param {string} selector
 */
function timeTextUpdates(selector) {
  let liftTime = 0;
  const recordLiftTime = () => {
    liftTime = performance.now();
    timings.textUpdate = Number.NaN;
  };
  addEventListener("pointerup", recordLiftTime, { capture: true });
  new MutationObserver(() =>
    onNextPaint(() => {
      timings.textUpdate = performance.now() - liftTime;
    }),
  ).observe(/** @type {Element} */ (document.querySelector(selector)), { childList: true });
}

/**
 * Clicks the element at `selector`, and resolves with the time until `data-busy` is removed.
 * @param {string} selector
 * @returns {Promise<number>}
 */
function timeUntilIdle(selector) {
  return new Promise((resolve) => {
    const startTime = performance.now();
    const root = document.documentElement;
    /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    const observer = new MutationObserver(() => {
      if (root.hasAttribute("data-busy")) return;
      observer.disconnect();
      resolve(performance.now() - startTime);
    });
    observer.observe(root, { attributeFilter: ["data-busy"] });
  });
}

/**
 * Draws one stroke with untrusted pointer events, which are much faster to send than trusted ones.
 * @param {string} padName @param {number} sampleCount
 */
async function dispatchStroke(padName, sampleCount, phase = 0) {
  const pad = /** @type {HTMLElement} */ (document.querySelector(`[data-pad="${padName}"]`));
  const { left, top } = pad.getBoundingClientRect();
  const pointer = { pointerId: 7, pointerType: "mouse", buttons: 1, bubbles: true };
  for (let index = 0; index < sampleCount; index++) {
    let type = "pointermove";
    if (index === 0) type = "pointerdown";
    else if (index === sampleCount - 1) type = "pointerup";
    const clientX = left + 200 + 150 * Math.sin(index / 31 + phase);
    const clientY = top + 120 + 90 * Math.cos(index / 17);
    pad.dispatchEvent(new PointerEvent(type, { ...pointer, clientX, clientY }));
    if (index % 100 === 99) await new Promise(requestAnimationFrame);
  }
}
