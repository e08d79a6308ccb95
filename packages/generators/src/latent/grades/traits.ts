import { workspace } from '../kernels.js';

/** As in `assembly/traits.ts`. */
export const TRAITS = 6;
export const BELIEF = (TRAITS + 2) * TRAITS;

/** Answers in a row on one unit say much the same, so each further one counts for less. */
export const weightOf = (repeats: number) => 1 / (1 + repeats);

/**
 * A factor model of surprises: surprise = loadings · traits + noise, where each learner has a few
 * hidden, standard normal traits. It finds which units go together, such as essays against quizzes.
 * It follows one learner at a time, with a Kalman filter.
 */
export class Traits {
  private readonly kernels;
  private readonly belief: number;
  private readonly loadings: number;

  /** Both are given for each place in the norms. */
  constructor(
    loadings: Float64Array,
    private readonly noise: Float64Array,
  ) {
    const space = workspace({
      belief: [Float64Array, BELIEF],
      loadings: [Float64Array, loadings.length],
    });
    space.loadings.set(loadings);
    this.kernels = space.kernels;
    this.belief = space.belief.byteOffset;
    this.loadings = space.loadings.byteOffset;
  }

  startLearner(): void {
    this.kernels.forget(this.belief);
  }

  /** The expected surprise. */
  forecast(attempt: number): number {
    return this.kernels.forecast(this.belief, this.rowOf(attempt));
  }

  learn(attempt: number, surprise: number, weight: number): void {
    this.kernels.learn(this.belief, this.rowOf(attempt), this.noise[attempt] / weight, surprise);
  }

  private rowOf(attempt: number): number {
    return this.loadings + attempt * TRAITS * Float64Array.BYTES_PER_ELEMENT;
  }
}
