import { clamp, sum } from '@knowtrace/core';
import type { Census, Counts } from '../census.js';
import type { LatentModel } from '../model.js';
import type { Trails } from '../trails.js';

/** Four classes to each doubling of a number of answers. */
export const LENGTH_CLASSES = 80;
export const lengthClass = (answers: number) =>
  Math.min(Math.floor(4 * Math.log2(answers)), LENGTH_CLASSES - 1);

export function countLengths({ offsets }: Trails, census: Census): Counts {
  return census.table('lengths', offsets, LENGTH_CLASSES, (start, end, add) => {
    if (end > start) add(lengthClass(end - start));
  });
}

/** Goes part of the way, as other corrections work on the same error. */
export function adjustOdds(weights: Float64Array, c: number, wanted: number, found: number): void {
  weights[2 * c + 1] *= clamp(wanted / found, 0.1, 10) ** 0.7;
}

/** Moves the odds of stopping at each position, so that a trial's lengths come nearer the target. */
export function adjustLengths(
  { choices, longest }: LatentModel,
  target: Counts,
  trial: Counts,
): void {
  const { factors, weights } = choices.stop;
  const byPosition = weights[factors.findIndex(({ name }) => name === 'position')];
  const counts = target.values.map((count) => (count > target.noise ? count : 0));
  for (let c = 0; c < lengthClass(longest); c++) {
    const [reaching, trialReaching] = [counts, trial.values].map((of) => sum(of.subarray(c)));
    if (trialReaching === 0) break;
    const scale = reaching / trialReaching;
    // Small counts, on either side, say little.
    const doubt = 2 + target.noise / 4 + 2 * scale;
    adjustOdds(byPosition, c, counts[c] + doubt, scale * trial.values[c] + doubt);
  }
}
