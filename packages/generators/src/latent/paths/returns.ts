import { clamp } from '@knowtrace/core';
import type { Census, Counts } from '../census.js';
import type { Trails } from '../trails.js';

/** Below this share of the moves, returns count as never happening. */
const NEVER = 0.005;

/** Counts moves at `2 × (the last visit was a return) + (this one is)`. */
export function countReturns({ offsets, question }: Trails, census: Census): Counts {
  return census.table('returns', offsets, 4, (start, end, add) => {
    const met = new Set([question[start]]);
    let returned = 0;
    for (let row = start + 1; row < end; row++) {
      if (question[row] === question[row - 1]) continue;
      const returns = Number(met.has(question[row]));
      add(2 * returned + returns);
      returned = returns;
      met.add(question[row]);
    }
  });
}

/**
 * Moves alone do not know where a learner has been. This holds how much likelier a move is when
 * it returns to a unit, after a new unit and after a return. It is set by trial.
 */
export class Returns {
  readonly odds: number[];

  constructor(private readonly target: Counts) {
    const [onward, back] = target.values;
    this.odds = back > NEVER * (onward + back) + 3 * target.noise ? [1, 1] : [0, 0];
  }

  get happen(): boolean {
    return this.odds[0] > 0;
  }

  adjust(trial: Counts): void {
    if (!this.happen) return;
    const oddsIn = ({ values, noise }: Counts, after: number) =>
      Math.max(values[2 * after + 1], 1 + noise) / Math.max(values[2 * after], 1 + noise);
    for (const after of [0, 1]) {
      const change = oddsIn(this.target, after) / oddsIn(trial, after);
      this.odds[after] = clamp(this.odds[after] * change, 0.01, 10);
    }
  }
}
