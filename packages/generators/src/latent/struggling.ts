import { mean, type Random } from '@knowtrace/core';
import { quantiles } from '@knowtrace/metrics';
import { type LatentModel, withoutBehaviour } from './model.js';
import { trial } from './walk.js';

/** A learner struggles whose mean grade is in this lowest share. */
const NATURAL_STRUGGLING = 0.25;
const TRIAL_ANSWERS = 100_000;

/** A rule for keeping drawn learners, by their grades, so that `wanted` of those kept struggle. */
export function favourStruggling(model: LatentModel, wanted: number, random: Random) {
  const { offsets, grade } = trial(
    withoutBehaviour(model),
    Math.max(TRIAL_ANSWERS, 50 * model.longest),
    random,
  );
  const means = Array.from(offsets.subarray(1), (end, l) => mean(grade.subarray(offsets[l], end)));
  const [cut] = quantiles(means, [NATURAL_STRUGGLING]);
  // Ties can put more than a quarter at the cut, and even everybody.
  const found = means.filter((level) => level <= cut).length / means.length;
  const odds = found < 1 ? (wanted / (1 - wanted)) * ((1 - found) / found) : 1;
  return (grades: Float64Array) => random.uniform() < (mean(grades) <= cut ? odds : 1 / odds);
}
