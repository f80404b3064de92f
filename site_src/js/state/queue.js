// Runs jobs after the next paint, in short time slices, so that they never block pen input.

/** @typedef {() => void | Iterable<void>} Job */

const SLICE_MS = 4;
const EARLY_SLICE_MS = 18;

/** The pending jobs by key: the normal ones, then the slow ones. @type {Map<unknown, Iterator<void>>[]} */
const jobQueues = [new Map(), new Map()];
// Browsers clamp nested timers to 4 ms; messages have no minimum delay.
const sliceChannel = new MessageChannel();
sliceChannel.port1.onmessage = runTimeSlice;
let isScheduled = false;

/**
 * Appends `job` to the queue, and cancels any pending job with the same `key`.
 * @param {unknown} key @param {Job} job may be a generator that yields between steps
 * @param {boolean} [isSlow] whether the job pauses while any job that is not slow is pending
 */
export function enqueueJob(key, job, isSlow) {
  const jobs = jobQueues[isSlow ? 1 : 0];
  jobs.delete(key);
  jobs.set(key, iterateSteps(job));
  if (isScheduled) return;
  document.documentElement.toggleAttribute("data-busy", true);
  isScheduled = true;
  requestAnimationFrame(() => sliceChannel.port2.postMessage(null));
}

/** Starts the jobs that are not slow before the next paint, so that short ones appear in it. */
export function startJobsEarly() {
  // The rest of the current task counts, so that a slow device starts few of them.
  const deadline = performance.now() + EARLY_SLICE_MS;
  queueMicrotask(() => runJobs(jobQueues.slice(0, 1), deadline));
}

/** @param {Job} job */
function* iterateSteps(job) {
  yield* job() ?? [];
}

/** @param {typeof jobQueues} queues in order of priority @param {number} deadline */
function runJobs(queues, deadline) {
  while (performance.now() < deadline) {
    const jobs = queues.find(({ size }) => size);
    if (!jobs) return;
    const [[key, steps]] = jobs;
    if (steps.next().done && jobs.get(key) === steps) jobs.delete(key);
  }
}

function runTimeSlice() {
  try {
    runJobs(jobQueues, performance.now() + SLICE_MS);
  } finally {
    isScheduled = jobQueues.some(({ size }) => size);
    if (isScheduled) sliceChannel.port2.postMessage(null);
    else document.documentElement.removeAttribute("data-busy");
  }
}
