import { renderPlaceholders } from "../core/placeholders.js";

/**
 * @typedef {object} SelectionOptions
 * @property {boolean} [followsHover] whether a pointer selects without a press. Default: true
 * @property {boolean} [isDownward] whether indices increase down the screen, as in a cost matrix
 * @property {(index: number) => Point} [getPosition] an item's container coordinates. A touch that
 *   starts near an item drags in any direction; any other vertical touch scrolls the page.
 */

const GRAB_RADIUS_PX = 32;
const MIN_DRAG_PX = 8;

/**
 * Calls `onSelect` when pointer or keyboard input selects an item of a `role="slider"` element.
 * A scroll, or a drag that started elsewhere, selects nothing.
 * @param {HTMLElement} container
 * @param {(position: Point) => number} findNearestIndex maps container coordinates to an item
 * @param {(index: number) => void} onSelect
 * @param {SelectionOptions} [options]
 */
export function bindSelection(container, findNearestIndex, onSelect, options = {}) {
  const { followsHover = true, isDownward, getPosition } = options;
  /** @type {PointerEvent | null} */
  let downEvent = null;
  let isDragging = false;
  /** @param {PointerEvent} event @returns {Point} */
  const getPointerPosition = (event) => {
    const { left, top, width } = container.getBoundingClientRect();
    const scale = container.clientWidth / width;
    return [(event.clientX - left) * scale, (event.clientY - top) * scale];
  };
  /** @param {PointerEvent} event */
  const selectAtPointer = (event) => onSelect(findNearestIndex(getPointerPosition(event)));
  /** @param {Point} position */
  const isNearItem = ([x, y]) => {
    const item = getPosition?.(findNearestIndex([x, y]));
    return !!item && Math.hypot(item[0] - x, item[1] - y) <= GRAB_RADIUS_PX;
  };
  container.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    downEvent = event;
    isDragging = event.pointerType === "mouse" || isNearItem(getPointerPosition(event));
    if (event.isTrusted) container.setPointerCapture(event.pointerId);
    if (isDragging) selectAtPointer(event);
  });
  // Unlike `touch-action`, this can depend on where the touch starts. It follows `pointerdown`.
  container.addEventListener("touchstart", (event) => isDragging && event.preventDefault(), {
    passive: false,
  });
  container.addEventListener("pointermove", (event) => {
    if (downEvent) {
      const [dx, dy] = [event.clientX - downEvent.clientX, event.clientY - downEvent.clientY];
      isDragging ||= Math.abs(dx) > Math.max(MIN_DRAG_PX, Math.abs(dy));
    }
    if (isDragging || (followsHover && !event.buttons)) selectAtPointer(event);
  });
  /** @param {PointerEvent} event */
  const endPress = (event) => {
    if (downEvent && event.type === "pointerup") selectAtPointer(event);
    [downEvent, isDragging] = [null, false];
  };
  container.addEventListener("pointerup", endPress);
  container.addEventListener("pointercancel", endPress);

  const upStep = isDownward ? -1 : 1;
  container.addEventListener("keydown", (event) => {
    const [currentIndex, lastIndex] = [
      Number(container.ariaValueNow),
      Number(container.ariaValueMax),
    ];
    /** @type {Record<string, number>} */
    const stepsByKey = {
      ArrowRight: 1,
      ArrowUp: upStep,
      ArrowLeft: -1,
      ArrowDown: -upStep,
      PageUp: 10 * upStep,
      PageDown: -10 * upStep,
      Home: -lastIndex,
      End: lastIndex,
    };
    if (!(event.key in stepsByKey)) return;
    event.preventDefault();
    onSelect(Math.min(Math.max(currentIndex + stepsByKey[event.key], 0), lastIndex));
  });
}

/**
 * Sets the container's ARIA value attributes. The text is rendered from `data-value-template`.
 * @param {HTMLElement} container @param {number} index @param {number} itemCount @param {object} context
 */
export function describeSelection(container, index, itemCount, context) {
  container.ariaValueMax = String(itemCount - 1);
  container.ariaValueNow = String(index);
  container.ariaValueText = renderPlaceholders(container.dataset.valueTemplate ?? "", context);
}

/**
 * Returns the index of the first minimum.
 * @param {number[]} values
 */
export function findMinIndex(values) {
  return values.reduce((best, value, index) => (value < values[best] ? index : best), 0);
}
