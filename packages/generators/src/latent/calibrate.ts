import { clamp, type Random } from '@knowtrace/core';
import { exactCensus } from './census.js';
import { attemptAt } from './grades/norms.js';
import { type LatentModel, withoutBehaviour } from './model.js';
import { countReturns } from './paths/returns.js';
import { adjustLengths, countLengths } from './paths/stopping.js';
import type { Trails } from './trails.js';
import { trial } from './walk.js';

const TRIALS = 5;
const TRIAL_ANSWERS = [10_000, 80_000] as const;

/** The mean and variance of how far grades lie above their units' norms. */
function residualsOf({ yardstick }: LatentModel, trails: Trails) {
  const { offsets, grade } = trails;
  let [total, squares] = [0, 0];
  for (let l = 1; l < offsets.length; l++) {
    for (let row = offsets[l - 1]; row < offsets[l]; row++) {
      const residual = grade[row] - yardstick.norms.mean[attemptAt(trails, offsets[l - 1], row)];
      total += residual;
      squares += residual * residual;
    }
  }
  return { mean: total / grade.length, variance: squares / grade.length };
}

/**
 * Each grade feeds the next, so a small bias grows along a path. This tilts the chances of the
 * bands by exp(t × grade), which moves the mean of one grade by about t × variance.
 */
function correctDrift(model: LatentModel, shift: number, variance: number): void {
  const [overall] = model.choices.grade.weights;
  const tilt = shift / Math.max(variance, 1e-3);
  for (let band = 0; band < overall.length; band++) {
    overall[band] *= Math.exp(tilt * model.scales.bands.at(band, 0.5));
  }
}

/**
 * Draws trial learners, and corrects what only whole paths show: returns, lengths and the mean
 * grade. `fitted` is the part of `all` that the choices were fitted on.
 */
export function calibrate(model: LatentModel, all: Trails, fitted: Trails, random: Random): void {
  const census = exactCensus(1);
  const lengths = countLengths(all, census);
  const real = residualsOf(model, fitted);
  const answers = clamp(fitted.grade.length, ...TRIAL_ANSWERS);
  for (let i = 0; i < TRIALS; i++) {
    const drawn = trial(withoutBehaviour(model), answers, random);
    model.returns.adjust(countReturns(drawn, census));
    adjustLengths(model, lengths, countLengths(drawn, census));
    // The steps shrink, so that the luck of the trials averages out.
    correctDrift(model, (real.mean - residualsOf(model, drawn).mean) / (i + 2), real.variance);
  }
}
