/**
 * A factor model of surprises: surprise = loadings · traits + noise, where each learner has a few
 * hidden, standard normal traits. It finds which units go together, such as essays against quizzes.
 */
export const TRAITS = 6;

/** Both are kept for each place in the norms. */
export interface Loadings {
  readonly loadings: Float64Array;
  readonly noise: Float64Array;
}

/** Answers in a row on one unit say much the same, so each further one counts for less. */
export const weightOf = (repeats: number) => 1 / (1 + repeats);

// Plain arrays, which are far cheaper to make for each learner than typed ones.
const ZEROS = new Array<number>(TRAITS).fill(0);
const IDENTITY = ZEROS.flatMap((_, i) => ZEROS.map((_, j) => Number(i === j)));

/** What the answers so far say of one learner's traits, kept by a Kalman filter. */
export class Traits {
  readonly mean = ZEROS.slice();
  readonly covariance = IDENTITY.slice();
  private readonly gain = ZEROS.slice();

  constructor(private readonly model: Loadings) {}

  /** The expected surprise. */
  forecast(attempt: number): number {
    let total = 0;
    for (let i = 0; i < TRAITS; i++)
      total += this.model.loadings[attempt * TRAITS + i] * this.mean[i];
    return total;
  }

  update(attempt: number, surprise: number, weight: number): void {
    const { mean, covariance, gain } = this;
    const { loadings, noise } = this.model;
    const at = attempt * TRAITS;
    let variance = noise[attempt] / weight;
    for (let i = 0; i < TRAITS; i++) {
      let total = 0;
      for (let j = 0; j < TRAITS; j++) total += covariance[i * TRAITS + j] * loadings[at + j];
      gain[i] = total;
      variance += total * loadings[at + i];
    }
    const error = surprise - this.forecast(attempt);
    for (let i = 0; i < TRAITS; i++) {
      const share = gain[i] / variance;
      mean[i] += share * error;
      for (let j = 0; j < TRAITS; j++) covariance[i * TRAITS + j] -= share * gain[j];
    }
  }
}
