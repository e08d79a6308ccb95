import type { Census, Count, Counts } from '../latent/census.js';
import type { Budget, Claim, Spending } from './budget.js';
import { discreteGaussian } from './gaussian.js';

/** Counts are scaled to whole numbers, such that a learner's vector is at most this long. */
const REACH = 2 ** 20;
/** The part of a statistic's ρ that goes on choosing its bound. */
const BOUND_SHARE = 0.12;
/** A bound is one of 2⁵ powers of √2, from 1 to about 46,000. */
const BOUND_STEPS = 5;

/** Noise of this σ on a sum that one learner moves by at most `reach` gives ρ-zCDP. */
const sigmaFor = (reach: number, rho: number) => Math.ceil(reach / Math.sqrt(2 * rho));

function eachLearner(offsets: Int32Array, count: Count, use: (own: Map<number, number>) => void) {
  const own = new Map<number, number>();
  const add = (key: number) => own.set(key, (own.get(key) ?? 0) + 1);
  for (let l = 1; l < offsets.length; l++) {
    own.clear();
    count(offsets[l - 1], offsets[l], add);
    use(own);
  }
}

function lengthOf(own: Map<number, number>): number {
  let squares = 0;
  for (const count of own.values()) squares += count * count;
  return Math.sqrt(squares);
}

/** Counts with bounded contributions and noise. Nothing else reads the data under privacy. */
export class PrivateCensus implements Census {
  /** Noisy. */
  readonly learners: number;
  /** Noisy, and a little low, as the longest paths count only up to `longest`. */
  readonly answers: number;
  /** A length that few learners exceed. */
  readonly longest: number = Infinity;

  constructor(
    offsets: Int32Array,
    private readonly budget: Budget,
  ) {
    const learners = this.table('learners', offsets, 1, (_start, _end, add) => add(0));
    this.learners = Math.max(learners.values[0], 1);
    const answers = this.table('answers', offsets, 1, (start, end, add) => {
      for (let row = start; row < end; row++) add(0);
    });
    this.answers = Math.max(answers.values[0], this.learners);
    this.longest = answers.bound;
  }

  table(name: string, offsets: Int32Array, size: number, count: Count): Counts & { bound: number } {
    const { bound, sigma } = this.prepare(this.budget.spend(name, false), offsets, count);
    const sums = this.sum(offsets, count, bound, Infinity);
    const values = Float64Array.from(
      { length: size },
      (_, key) => (((sums.get(key) ?? 0) + discreteGaussian(sigma)) * bound) / REACH,
    );
    return { values, noise: (sigma * bound) / REACH, bound };
  }

  /**
   * A key that only one learner holds has a sum of at most REACH. The noise is sub-Gaussian, so it
   * lifts any of that learner's `keys` keys to the threshold with a chance of at most δ.
   */
  shared(name: string, offsets: Int32Array, count: Count): Map<number, number> {
    const spending = this.budget.spend(name, true);
    const { bound, sigma } = this.prepare(spending, offsets, count);
    const keys = Math.ceil(8 * bound * bound);
    const threshold = REACH + Math.ceil(sigma * Math.sqrt(2 * Math.log(keys / spending.delta)));
    const released: [number, number][] = [];
    for (const [key, sum] of this.sum(offsets, count, bound, keys)) {
      const noisy = sum + discreteGaussian(sigma);
      if (noisy > threshold) released.push([key, (noisy * bound) / REACH]);
    }
    return new Map(released.sort(([a], [b]) => a - b));
  }

  /** Sums the learners' first `keys` keys, each learner's scaled down to a length of at most `bound`. */
  private sum(offsets: Int32Array, count: Count, bound: number, keys: number) {
    const sums = new Map<number, number>();
    eachLearner(offsets, count, (own) => {
      // The last factor is far more than rounding errors could add.
      const scale = (REACH / Math.max(lengthOf(own), bound)) * (1 - 1e-9);
      let taken = 0;
      for (const [key, times] of own) {
        if (++taken > keys) break;
        sums.set(key, (sums.get(key) ?? 0) + Math.floor(times * scale));
      }
    });
    return sums;
  }

  /** Chooses the bound by bisection. Each step asks how many learners exceed it, to which each adds at most 1. */
  private prepare({ rho, clipped }: Spending & Claim, offsets: Int32Array, count: Count) {
    if (clipped === 0) return { bound: 1, sigma: sigmaFor(REACH, rho) };
    const lengths: number[] = [];
    eachLearner(offsets, count, (own) => lengths.push(lengthOf(own)));
    const sigma = sigmaFor(1, (BOUND_SHARE * rho) / BOUND_STEPS);
    // Aiming too near the top, the noise could send the bound far beyond every learner.
    const spared = Math.min(Math.max(clipped * this.learners, 3 * sigma), this.learners / 2);
    let [low, high] = [0, 2 ** BOUND_STEPS - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      const above = lengths.filter((length) => length > 2 ** (middle / 2)).length;
      if (above + discreteGaussian(sigma) > spared) low = middle + 1;
      else high = middle;
    }
    const bound = Math.min(2 ** (low / 2), this.longest);
    return { bound, sigma: sigmaFor(REACH, (1 - BOUND_SHARE) * rho) };
  }
}
