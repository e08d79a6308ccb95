import { type Random, sum } from '@knowtrace/core';
import { workspace } from '../kernels.js';
import { classOf, type Factor } from './factor.js';
import type { History } from './history.js';

/** A choice among a few outcomes: P(outcome | history) ∝ Π weight[factor][class, outcome]. */
export class Choice {
  readonly weights: Float64Array[];
  /** The addresses of each factor's weights, and of the rows of them that a draw multiplies. */
  private readonly starts: number[];
  private readonly rows: Int32Array;
  private readonly pick: (uniform: number) => number;

  constructor(
    readonly name: string,
    readonly outcomes: number,
    readonly factors: readonly Factor[],
  ) {
    const { kernels, weights, rows, odds } = workspace({
      weights: [Float64Array, outcomes * sum(factors.map(({ size }) => size))],
      rows: [Int32Array, factors.length],
      odds: [Float64Array, outcomes],
    });
    let end = 0;
    this.weights = factors.map(({ size }) => {
      end += size * outcomes;
      return weights.subarray(end - size * outcomes, end).fill(1);
    });
    this.starts = this.weights.map(({ byteOffset }) => byteOffset);
    this.rows = rows;
    this.pick = kernels.pick.bind(null, rows.byteOffset, factors.length, outcomes, odds.byteOffset);
  }

  draw(history: History, random: Random): number {
    const { factors, starts, rows } = this;
    const width = this.outcomes * Float64Array.BYTES_PER_ELEMENT;
    for (let f = 0; f < factors.length; f++)
      rows[f] = starts[f] + classOf(factors[f], history) * width;
    return this.pick(random.uniform());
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
