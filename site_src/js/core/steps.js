/**
 * Runs a generator that yields between the steps of a slow computation, without pausing.
 * @template Result @param {Generator<unknown, Result>} steps
 */
export function runAllSteps(steps) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
