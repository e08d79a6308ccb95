import { clamp } from '@knowtrace/core';
import type { Chain } from './chain.js';
import { Expectation } from './expectation.js';
import type { Limit } from './limits.js';

/** Rates with their fit, and where a step of EM leads from them. */
export interface Estimate {
  readonly rates: readonly number[];
  readonly logLikelihood: number;
  /** The log-likelihood less the penalty for leaving the centre. No step of EM lowers it. */
  readonly objective: number;
  readonly next: readonly number[];
}

export interface EmOptions {
  readonly strength: number;
  readonly shrinkage: number;
  /** The most that guess + slip, and learn + forget, may be. */
  readonly mostPerPair: number;
}

/** Expectation maximisation of one chain's rates within their limits. */
export class Em {
  private readonly expectation: Expectation;

  constructor(
    private readonly chain: Chain,
    private readonly limits: readonly Limit[],
    private readonly options: EmOptions,
  ) {
    this.expectation = new Expectation(chain, options.strength);
  }

  /** Shrinkage adds that many imagined trials with the centre's share of hits: a beta prior. */
  evaluate(rates: readonly number[]): Estimate {
    const { expectation, limits } = this;
    const { shrinkage } = this.options;
    const logLikelihood = expectation.run(rates);
    let objective = logLikelihood;
    const shares = rates.map((rate, slot) => {
      const { low, high, centre } = limits[slot];
      if (shrinkage > 0 && low < high) {
        objective += shrinkage * (centre * Math.log(rate) + (1 - centre) * Math.log(1 - rate));
      }
      expectation.trials[slot] += shrinkage;
      const trials = expectation.trials[slot];
      return trials > 1e-9 ? (expectation.hits[slot] + shrinkage * centre) / trials : rate;
    });
    return { rates, logLikelihood, objective, next: this.confine(shares, expectation.trials) };
  }

  /** The likeliest rates within the limits, given the share of hits among the trials of each. */
  confine(shares: readonly number[], trials?: ArrayLike<number>): number[] {
    const { limits } = this;
    const most = this.options.mostPerPair;
    const rates = shares.map((share, slot) => clamp(share, limits[slot].low, limits[slot].high));
    for (let a = this.chain.tree.rootCount, b = a + 1; a < rates.length; a += 2, b += 2) {
      const [first, second] = [limits[a], limits[b]];
      if (rates[a] + rates[b] <= most || first.low + second.low >= most) continue;
      // On the line a + b = most, the two pool their trials.
      const weight = trials ? (trials[a] + 1e-9) / (trials[a] + trials[b] + 2e-9) : 0.5;
      rates[a] = clamp(
        weight * shares[a] + (1 - weight) * (most - shares[b]),
        Math.max(first.low, most - second.high),
        Math.min(first.high, most - second.low),
      );
      rates[b] = clamp(most - rates[a], second.low, second.high);
    }
    return rates;
  }
}
