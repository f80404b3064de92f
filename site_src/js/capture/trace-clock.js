// Keeps the timestamps of a trace continuous. A pause between strokes is the writer's own only if
// nothing else happened in it: after an undo, a reload or a stroke on another pad, it is replaced.

const DEFAULT_PAUSE_MS = 200;
const MAX_REUSED_PAUSE_MS = 1000;

/** The pause that last followed each stroke, for redrawing its successor. @type {WeakMap<Stroke, number>} */
const pausesAfterStrokes = new WeakMap();
/** @type {{stroke: Stroke, offset: number} | null} */
let lastCommit = null;

/**
 * Returns the offset to add to the event timestamps of a stroke that follows `previousStroke`.
 * @param {Stroke} previousStroke @param {number} startTime the timestamp of the pointerdown
 */
export function getTimeOffset(previousStroke, startTime) {
  if (lastCommit?.stroke === previousStroke) return lastCommit.offset;
  const pause = pausesAfterStrokes.get(previousStroke) ?? DEFAULT_PAUSE_MS;
  return getEndTime(previousStroke) + pause - startTime;
}

/** @param {Stroke[]} strokes a trace's strokes @param {number} offset the offset of the last one */
export function recordTimeOffset(strokes, offset) {
  const [stroke, previousStroke] = strokes.slice(-2).reverse();
  lastCommit = { stroke, offset };
  if (!previousStroke) return;
  const pause = stroke.t[0] - getEndTime(previousStroke);
  if (pause > 0 && pause <= MAX_REUSED_PAUSE_MS) pausesAfterStrokes.set(previousStroke, pause);
}

/** Excludes the time until the next stroke from its trace. */
export function pauseTraceClock() {
  lastCommit = null;
}

/** @param {Stroke} stroke */
function getEndTime({ t }) {
  return t[t.length - 1];
}
