import { sum } from '@knowtrace/core';
import type { Census, Counts } from '../latent/census.js';
import type { LatentModel } from '../latent/model.js';
import { adjustLengths, adjustOdds, countLengths, lengthClass } from '../latent/paths/stopping.js';
import type { Trails } from '../latent/trails.js';
import type { Syllabus } from '../latent/units.js';

/**
 * How many paths end at each length and on each unit. A learner adds 1 to each table, where a
 * count of stopping against going on would take their whole path, and need that much more noise.
 */
export interface Endings {
  readonly lengths: Counts;
  readonly units: Counts;
}

export function countEndings(trails: Trails, { units }: Syllabus, census: Census): Endings {
  return {
    lengths: countLengths(trails, census),
    units: census.table('last items', trails.offsets, units.length, (start, end, add) => {
      if (end > start) add(trails.question[end - 1]);
    }),
  };
}

/** The end of the last class of length, up to `limit`, that stands out from the noise. */
export function longestLength({ lengths }: Endings, limit: number): number {
  const last = lengths.values.findLastIndex(
    (count, c) => c <= lengthClass(limit) && count > 3 * lengths.noise,
  );
  return last < 0 ? limit : Math.min(Math.ceil(2 ** ((last + 1) / 4)) - 1, limit);
}

/** Sets the odds of stopping at each position from the lengths, as if the unit did not matter. */
export function startStopping({ choices, longest }: LatentModel, { lengths }: Endings): void {
  const counts = lengths.values.map((count, c) =>
    count > lengths.noise && c <= lengthClass(longest) ? count : 0,
  );
  counts.forEach((count, c) => {
    const width = Math.max(Math.ceil(2 ** ((c + 1) / 4)) - Math.ceil(2 ** (c / 4)), 1);
    const reaching = sum(counts.subarray(c));
    const chance = reaching > 0 ? 1 - (1 - (count + 0.1) / (reaching + 1)) ** (1 / width) : 0.5;
    choices.stop.weights[0][2 * c + 1] = chance / (1 - chance);
  });
}

export function adjustStopping(model: LatentModel, target: Endings, trial: Endings): void {
  adjustLengths(model, target.lengths, trial.lengths);
  const { values, noise } = target.units;
  const scale = Math.max(sum(target.lengths.values), 1) / sum(trial.units.values);
  const doubt = noise + 2 * scale;
  values.forEach((count, unit) => {
    const found = scale * trial.units.values[unit];
    adjustOdds(model.choices.stop.weights[1], unit, Math.max(count, 0) + doubt, found + doubt);
  });
}
