import { clamp, sum } from '@knowtrace/core';
import type { Census, Counts } from '../latent/census.js';
import type { Choice } from '../latent/choice.js';
import { LENGTH_CLASSES, lengthClass } from '../latent/factors.js';
import type { Syllabus, Trails } from '../latent/units.js';

/**
 * How many paths end at each length and on each unit. A learner adds 1 to each table, where a
 * count of stopping against going on would take their whole path, and need that much more noise.
 */
export interface Endings {
  readonly lengths: Counts;
  readonly units: Counts;
}

export function countEndings(trails: Trails, { units }: Syllabus, census: Census): Endings {
  const { offsets, question } = trails;
  return {
    lengths: census.table('lengths', offsets, LENGTH_CLASSES, (start, end, add) => {
      if (end > start) add(lengthClass(end - start));
    }),
    units: census.table('last items', offsets, units.length, (start, end, add) => {
      if (end > start) add(question[end - 1]);
    }),
  };
}

/** For each class of length, the odds of stopping at one of its answers. */
function stoppingOdds({ values, noise }: Counts, longest: number): Float64Array {
  const counts = values.map((count, c) => (count > noise && c <= lengthClass(longest) ? count : 0));
  return counts.map((count, c) => {
    const width = Math.max(Math.ceil(2 ** ((c + 1) / 4)) - Math.ceil(2 ** (c / 4)), 1);
    const reaching = sum(counts.subarray(c));
    const chance = reaching > 0 ? 1 - (1 - (count + 0.1) / (reaching + 1)) ** (1 / width) : 0.5;
    return chance / (1 - chance);
  });
}

/** Sets a choice to stop, by position and unit, as if the unit did not matter. */
export function startStopping(stop: Choice, target: Endings, longest: number): void {
  stoppingOdds(target.lengths, longest).forEach((odds, c) => {
    stop.weights[0][2 * c + 1] = odds;
  });
}

/** Moves the choice part of the way, as both factors correct the same errors, towards the target. */
export function adjustStopping(
  stop: Choice,
  target: Endings,
  trial: Endings,
  longest: number,
): void {
  const [byPosition, byUnit] = stop.weights;
  const adjust = (weights: Float64Array, c: number, ratio: number) => {
    weights[2 * c + 1] *= clamp(ratio, 0.1, 10) ** 0.7;
  };
  const found = stoppingOdds(trial.lengths, longest);
  stoppingOdds(target.lengths, longest).forEach((odds, c) => {
    if (sum(trial.lengths.values.subarray(c)) >= 10) adjust(byPosition, c, odds / found[c]);
  });
  const { values, noise } = target.units;
  const scale = Math.max(sum(target.lengths.values), 1) / sum(trial.units.values);
  const doubt = noise + 2 * scale;
  values.forEach((count, unit) => {
    adjust(byUnit, unit, (Math.max(count, 0) + doubt) / (scale * trial.units.values[unit] + doubt));
  });
}
