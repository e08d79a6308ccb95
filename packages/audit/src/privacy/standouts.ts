import { sum } from '@knowtrace/core';
import type { Pointing } from './scores.js';

// Among 160 members and 40 held-out learners, even 8 perfect copies are all members by chance one
// time in six. So copies are also measured against how alike real learners ever are.

/** When matches with members stand out from all others. */
export interface Rule {
  readonly sharpness: number;
  /** Times the sharpest match of two real learners, or of a synthetic and a held-out one. */
  readonly margin: number;
  readonly fewest: number;
  /** The most that the chance of so many may be, were the synthetic learners a fresh real sample. */
  readonly chance: number;
}

/** Several matches are needed, as real data can hold one person twice. */
export const SEVERAL: readonly Rule[] = [
  { sharpness: 2, margin: 1.2, fewest: 2, chance: 0.01 },
  { sharpness: 6, margin: 2, fewest: 3, chance: 0.15 },
];

/** For a long run of grades that is the same from the first answer on. */
export const ONE: readonly Rule[] = [{ sharpness: 6, margin: 2, fewest: 1, chance: 1 }];

/** The number of members whose match stands out, or 0 if no rule is met. */
export function countStandouts(
  { scores, amongReal }: Pointing,
  isMember: Uint8Array,
  synthetic: number,
  rules: readonly Rule[],
): number {
  const real = isMember.length;
  // The share of compared pairs that join a synthetic learner to a member. The k closest pairs
  // are all of that kind with chance shareᵏ.
  const share = (synthetic * sum(isMember)) / (synthetic * real + (real * real) / 2);
  const usual = scores.reduce((most, x, l) => (isMember[l] ? most : Math.max(most, x)), amongReal);
  const counts = rules.map(({ sharpness, margin, fewest, chance }) => {
    const count = scores.filter((score) => score >= Math.max(sharpness, margin * usual)).length;
    return count >= fewest && share ** count <= chance ? count : 0;
  });
  return Math.max(0, ...counts);
}
