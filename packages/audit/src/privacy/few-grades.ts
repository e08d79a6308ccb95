import { firstAtLeast, type Random, range } from '@knowtrace/core';
import { timesCloser } from './scores.js';
import type { View } from './views.js';

export const KNOWN_GRADES = 3;
/** Synthetic answers that are looked at on each side of the most telling known grade. */
const REACH = 64;

/** Sharp enough to favour an exact grade, wide enough to see through a few points of noise. */
const agreement = (gap: number) => (gap < 250 ? Math.exp(-gap / 50) : 0);

/** For each real learner, how well one synthetic learner matches a few of their grades. */
export function matchFewGrades(view: View, size: number, random: Random): Float64Array {
  const { offsets, facts, bits } = view;
  const { sorted, owners } = indexSynthetic(view, size);
  const agreementOf = (learner: number, fact: number) => {
    const [start, end] = [offsets[learner], offsets[learner + 1]];
    const at = firstAtLeast(facts, fact, start, end);
    const above = at < end ? facts[at] - fact : Infinity;
    return agreement(Math.min(above, at > start ? fact - facts[at - 1] : Infinity));
  };

  return new Float64Array(size).map((_, l) => {
    const known = random
      .permutation(offsets[l + 1] - offsets[l])
      .slice(0, KNOWN_GRADES)
      .map((position) => offsets[l] + position)
      .sort((a, b) => bits[b] - bits[a]);
    const total = known.reduce((sum, row) => sum + bits[row], 0);
    const anchor = firstAtLeast(sorted, facts[known[0]]);
    let fewest = total;
    for (let k = Math.max(0, anchor - REACH); k < Math.min(sorted.length, anchor + REACH); k++) {
      let missed = bits[known[0]] * (1 - agreement(Math.abs(sorted[k] - facts[known[0]])));
      for (let i = 1; i < known.length && missed < fewest; i++) {
        missed += bits[known[i]] * (1 - agreementOf(owners[k], facts[known[i]]));
      }
      fewest = Math.min(fewest, missed);
    }
    return timesCloser(fewest, total);
  });
}

/** All synthetic facts in order, each with its learner. */
function indexSynthetic({ offsets, facts }: View, size: number) {
  const sorted = facts.slice(offsets[size]).sort();
  const owners = new Int32Array(sorted.length);
  const next = range(sorted.length);
  for (let l = size; l < offsets.length - 1; l++) {
    for (let row = offsets[l]; row < offsets[l + 1]; row++) {
      owners[next[firstAtLeast(sorted, facts[row])]++] = l;
    }
  }
  return { sorted, owners };
}
