// Times the page's `compare` against four alignments by the npm package dynamic-time-warping.
// The baseline receives prepared points; `compare` also validates, resamples and builds a report.

const { unrepeatable, DynamicTimeWarping } = /** @type {any} */ (globalThis);

/** @param {Float64Array} p @param {Float64Array} q cos, sin, speed and lift */
function computeCost(p, q) {
  const cos = p[0] - q[0];
  const sin = p[1] - q[1];
  const speed = p[2] - q[2];
  const lift = p[3] - q[3];
  return cos * cos + sin * sin + speed * speed + 4 * lift * lift;
}

/**
 * Returns the baseline's four pairs of series. Those for shape have zero speed and lift, so that
 * one cost function serves all four. V8 can then inline it, which makes the baseline faster.
 * @param {Record<string, number[][]>} points
 */
function listBaselineInputs({ a, b, probe }) {
  return [1, 0].flatMap((weight) =>
    [b, probe].map((other) =>
      [a, other].map((series) =>
        series.map(([cos, sin, speed, lift]) =>
          Float64Array.of(cos, sin, weight * speed, weight * lift),
        ),
      ),
    ),
  );
}

/** @param {Float64Array[][][]} inputs */
function runBaseline(inputs) {
  return inputs.map(([a, other]) => {
    const warping = new DynamicTimeWarping(a, other, computeCost);
    warping.getPath();
    return warping.getDistance();
  });
}

/** @param {string} json for each pair: the traces, the settings, and the points of A, B and the probe */
function timeAgainstBaseline(json) {
  /** @type {any[]} */
  const cases = JSON.parse(json);
  const inputs = cases.map(({ points }) => listBaselineInputs(points));
  // The browser's timer has low resolution, so short calls are timed in batches.
  const batchSize = Math.ceil(4e5 / cases[0].settings.points ** 2);
  /** @param {(index: number) => unknown} runCase */
  const timeCall = (runCase) => {
    const callCount = Math.ceil(batchSize / cases.length) * cases.length;
    const startTime = performance.now();
    for (let call = 0; call < callCount; call++) runCase(call % cases.length);
    return (performance.now() - startTime) / callCount;
  };
  const rounds = Array.from({ length: 15 }, () => ({
    pageMs: timeCall((k) => unrepeatable.compare(cases[k].a, cases[k].b, cases[k].settings)),
    baselineMs: timeCall((k) => runBaseline(inputs[k])),
  }));
  // The baseline has no stroke constraint, so its costs are checked against the page's without one.
  const costDifferences = cases.map(({ a, b, settings }, k) => {
    const { scores } = unrepeatable.compare(a, b, { ...settings, stroke_constraint: false });
    return Math.abs(scores.weighted.b.cost / runBaseline(inputs[k])[0] - 1);
  });
  return {
    pageMs: Math.min(...rounds.map((round) => round.pageMs)),
    baselineMs: Math.min(...rounds.map((round) => round.baselineMs)),
    maxCostDifference: Math.max(...costDifferences),
  };
}

Object.assign(globalThis, { timeAgainstBaseline });
