import type { Random } from '@knowtrace/core';
import type { Factor } from './factors.js';
import type { History } from './history.js';

/** A choice among a few outcomes: P(outcome | history) ∝ Π weight[factor][class, outcome]. */
export class Choice {
  readonly weights: Float64Array[];
  private readonly odds: Float64Array;

  constructor(
    readonly name: string,
    readonly outcomes: number,
    readonly factors: readonly Factor[],
  ) {
    this.weights = factors.map(({ size }) => new Float64Array(size * outcomes).fill(1));
    this.odds = new Float64Array(outcomes);
  }

  draw(history: History, random: Random): number {
    const { outcomes, factors, odds } = this;
    for (let k = 0; k < outcomes; k++) odds[k] = 1;
    for (let f = 0; f < factors.length; f++) {
      const weights = this.weights[f];
      const at = factors[f].of(history) * outcomes;
      for (let k = 0; k < outcomes; k++) odds[k] *= weights[at + k];
    }
    let total = 0;
    for (let k = 0; k < outcomes; k++) total += odds[k];
    let left = random.uniform() * total;
    for (let k = outcomes - 1; k > 0; k--) {
      left -= odds[k];
      if (left < 0) return k;
    }
    return 0;
  }
}

/** The choices that make a learner, in the order in which one answer needs them. */
export interface Choices {
  /** The band of each measure. A time is drawn before the grade, and behaviour after it. */
  readonly measures: readonly Choice[];
  readonly grade: Choice;
  /** Outcome 1 is yes. */
  readonly stop: Choice;
  readonly repeat: Choice;
  /** Whether a rare move goes to other concepts. */
  readonly leave: Choice;
}
