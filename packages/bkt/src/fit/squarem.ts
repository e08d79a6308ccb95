import { clamp } from '@knowtrace/core';
import type { Em, Estimate } from './em.js';

/** A run ends after two cycles in a row that each gain less than this, in nats. */
const TOLERANCE = 2e-3;
const MOST_CYCLES = 200;
const REACH_GROWTH = 4;

/**
 * One run of EM, sped up by SQUAREM: two steps show the path's direction r and its bend v, and it
 * leaps to θ + 2αr + α²v with α = |r| / |v|. A leap that does worse than plain EM is not taken.
 */
export class Run {
  estimate: Estimate;
  /** The greater of the last two cycles' gains. */
  recentGain = Infinity;
  private lastGain = Infinity;
  private cycles = 0;
  /** The greatest α that is trusted. */
  private reach = REACH_GROWTH;

  constructor(
    private readonly em: Em,
    start: readonly number[],
  ) {
    this.estimate = em.evaluate(em.confine(start));
  }

  get done(): boolean {
    return !(this.recentGain > TOLERANCE) || this.cycles >= MOST_CYCLES;
  }

  cycle(): void {
    const { em, estimate: start } = this;
    const stepped = em.evaluate(start.next);
    const r = start.rates.map((rate, i) => stepped.rates[i] - rate);
    const v = stepped.rates.map((rate, i) => stepped.next[i] - rate - r[i]);
    const alpha = clamp(norm(r) / norm(v) || 1, 1, this.reach);
    // EM cannot leave 0 or 1, so a leap covers at most nine tenths of the way there.
    const leap = stepped.next.map((plain, i) =>
      clamp(start.rates[i] + 2 * alpha * r[i] + alpha * alpha * v[i], plain / 10, 0.9 + plain / 10),
    );
    let landed = em.evaluate(em.confine(leap));
    // A long leap often lands on the side of the ridge, and one more step gets back onto it.
    if (landed.objective < stepped.objective) landed = em.evaluate(landed.next);

    const better = landed.objective >= stepped.objective;
    if (!better) this.reach = Math.max(1, alpha / REACH_GROWTH);
    else if (alpha === this.reach) this.reach *= REACH_GROWTH;
    this.estimate = better ? landed : stepped;

    const gain = this.estimate.objective - start.objective;
    this.recentGain = Math.max(gain, this.lastGain);
    this.lastGain = gain;
    this.cycles++;
  }
}

function norm(values: readonly number[]): number {
  return Math.sqrt(values.reduce((total, value) => total + value * value, 0));
}
