// Mirrors generator/core/trace.py.

/**
 * Returns whether `strokes` have more than two distinct pressure values.
 * Hardware without a pressure sensor reports two: 0.5 while pressed and 0 on release.
 * @param {{pressure?: number[]}[]} strokes
 */
export function hasVaryingPressure(strokes) {
  const values = new Set();
  return strokes.some(({ pressure }) => pressure?.some((value) => values.add(value).size > 2));
}
