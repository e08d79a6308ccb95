import type { LatentModel } from './model.js';
import type { Trails } from './units.js';

/** The mean and variance of how far grades lie above their units' norms. */
export function residualsOf({ yardstick }: LatentModel, { offsets, question, grade }: Trails) {
  let [total, squares] = [0, 0];
  for (let l = 1; l < offsets.length; l++) {
    for (let row = offsets[l - 1]; row < offsets[l]; row++) {
      const repeat = Number(row > offsets[l - 1] && question[row] === question[row - 1]);
      const residual = grade[row] - yardstick.norms.mean[2 * question[row] + repeat];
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
export function correctDrift(model: LatentModel, shift: number, variance: number): void {
  const [overall] = model.choices.grade.weights;
  const tilt = shift / Math.max(variance, 1e-3);
  for (let band = 0; band < overall.length; band++) {
    overall[band] *= Math.exp(tilt * model.scales.bands.at(band, 0.5));
  }
}
