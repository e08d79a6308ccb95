import { sum } from '@knowtrace/core';
import type { Pointing } from './scores.js';

// Among 160 members and 40 held-out learners, even 8 perfect copies are all members by chance one
// time in six. So copies are also measured against how alike real learners ever are.

/** A match stands out from this sharpness up, if it is also `margin` times the sharpest real one. */
interface Bar {
  readonly sharpness: number;
  readonly margin: number;
}

const CLEAR: Bar = { sharpness: 2, margin: 1.2 };
const UNMISTAKABLE: Bar = { sharpness: 6, margin: 2 };
const CHANCE_OF_SEVERAL = 0.015;

/** Members matched beyond all matches of two real learners, and of synthetic with held-out ones. */
function countAbove({ scores, amongReal }: Pointing, isMember: Uint8Array, bar: Bar): number {
  const usual = scores.reduce((most, x, l) => (isMember[l] ? most : Math.max(most, x)), amongReal);
  const least = Math.max(bar.sharpness, bar.margin * usual);
  return scores.filter((score) => score >= least).length;
}

/** Matches so sharp that one is enough. This is for views in which order counts. */
export function unmistakableCopies(pointing: Pointing, isMember: Uint8Array): number {
  return countAbove(pointing, isMember, UNMISTAKABLE);
}

/**
 * Matches that stand out, or 0 if chance explains so few. Were the synthetic learners a fresh real
 * sample, the k closest pairs would all join one of them to a member with chance shareᵏ.
 */
export function clearCopies(pointing: Pointing, isMember: Uint8Array, synthetic: number): number {
  const real = isMember.length;
  const share = (synthetic * sum(isMember)) / (synthetic * real + (real * real) / 2);
  const count = countAbove(pointing, isMember, CLEAR);
  return share ** count <= CHANCE_OF_SEVERAL ? count : 0;
}
