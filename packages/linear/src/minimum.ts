/** Where a search ended. */
export interface Minimum {
  readonly point: Float64Array;
  readonly value: number;
  readonly iterations: number;
  /** False when it ran out of iterations, or found no finite value. */
  readonly converged: boolean;
}
