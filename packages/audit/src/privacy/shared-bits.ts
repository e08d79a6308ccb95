import type { View } from './views.js';

/** The bits that two learners have in common. Each fact pairs with at most one of the other's. */
export function sharedBits(view: View, a: number, b: number): number {
  const { offsets, facts, bits, agreement } = view;
  const [endA, endB] = [offsets[a + 1], offsets[b + 1]];
  let shared = 0;
  for (let i = offsets[a], j = offsets[b]; i < endA && j < endB; ) {
    const gap = facts[i] - facts[j];
    const tooFar = Math.abs(gap) >= agreement.length;
    // A fact is passed over when the next one is a better partner.
    if (gap < 0 && (tooFar || (i + 1 < endA && facts[i + 1] <= facts[j]))) i++;
    else if (gap > 0 && (tooFar || (j + 1 < endB && facts[j + 1] <= facts[i]))) j++;
    else shared += Math.min(bits[i++], bits[j++]) * agreement[Math.abs(gap) | 0];
  }
  return shared;
}
