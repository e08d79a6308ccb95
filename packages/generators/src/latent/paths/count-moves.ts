import { clamp, DEFAULT_PASS_MARK } from '@knowtrace/core';
import type { Count, Counts } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';

/** A learner about to leave a unit. Before the first unit, `from` is -1; on it, `before` is. */
export interface Departure {
  readonly before: number;
  readonly from: number;
  /** 1 if the last answer passed, otherwise 0. */
  readonly passed: number;
}

/** Counts the key of each move, or nothing where the key is negative. */
export function eachMove(
  { question, grade }: Trails,
  keyOf: (departure: Departure, to: number) => number,
): Count {
  return (start, end, add) => {
    const departure = { before: -1, from: -1, passed: 0 };
    for (let row = start; row < end; row++) {
      if (question[row] !== departure.from) {
        const key = keyOf(departure, question[row]);
        if (key >= 0) add(key);
        departure.before = departure.from;
        departure.from = question[row];
      }
      departure.passed = grade[row] >= DEFAULT_PASS_MARK ? 1 : 0;
    }
  };
}

/** Numbers the pairs of units. `from` may be -1. */
export function moveKeys({ units }: Syllabus) {
  const size = units.length;
  return {
    keyOf: (from: number, to: number) => (from + 1) * size + to,
    fromOf: (key: number) => Math.floor(key / size) - 1,
    toOf: (key: number) => key % size,
  };
}

export function countMoves(trails: Trails, syllabus: Syllabus): Count {
  const { keyOf } = moveKeys(syllabus);
  return eachMove(trails, ({ from }, to) => keyOf(from, to));
}

/** From pairs of counts, rare then shared: the chance that a move in this context is a rare one. */
export function rareShare({ values, noise }: Counts, context: number): number {
  const [rare, shared] = [values[2 * context], Math.max(values[2 * context + 1], noise)];
  return rare > 0 ? clamp(rare / (rare + shared), 0, 1) : 0;
}
