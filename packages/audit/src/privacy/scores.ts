import { fingerprints } from './hash.js';
import type { Neighbours } from './neighbours.js';
import type { View } from './views.js';

/** Keeps a ratio of small distances, which chance decides, near 1. */
const SLACK_BITS = 4;

/** How many times smaller `near` is than `far`. */
export const timesCloser = (near: number, far: number): number =>
  (far + SLACK_BITS) / (near + SLACK_BITS);

/**
 * For each real learner whose sequence no other has: its bits if a synthetic learner has exactly
 * that sequence. Otherwise 0.
 */
export function reproduced({ offsets, steps, mass }: View, size: number): Float64Array {
  const prints = fingerprints(offsets, steps);
  const synthetic = new Set(prints.subarray(size));
  const owners = new Map<number, number>();
  for (const print of prints.subarray(0, size)) owners.set(print, (owners.get(print) ?? 0) + 1);
  return prints
    .slice(0, size)
    .map((print, l) => (owners.get(print) === 1 && synthetic.has(print) ? mass[l] : 0));
}

export interface Pointing {
  /** For each real learner, the sharpest that a synthetic learner points at them, or 0. */
  readonly scores: Float64Array;
  /** The sharpest that one real learner points at another. */
  readonly amongReal: number;
}

/**
 * A learner points at the real learner who explains most of their bits, as sharply as that one
 * beats the next best. A common sequence points at nobody, and a cut copy is explained in full.
 */
export function pointing({ mass }: View, neighbours: Neighbours): Pointing {
  const { standIn, source, held, heldByNext, toReal } = neighbours;
  const best = new Float64Array(toReal.length);
  let amongReal = 1;
  source.forEach((real, l) => {
    if (real < 0) return;
    const sharpness = timesCloser(mass[l] - held[l], mass[l] - heldByNext[l]);
    if (l < best.length) amongReal = Math.max(amongReal, sharpness);
    else best[real] = Math.max(best[real], sharpness);
  });
  return { scores: best.map((_, l) => best[standIn[l]]), amongReal };
}

/** For each real learner, how many times closer the nearest synthetic is than the nearest real one. */
export function closeness({ standIn, toReal, toSynthetic }: Neighbours): Float64Array {
  return toReal.map((_, l) => timesCloser(toSynthetic[standIn[l]], toReal[standIn[l]]));
}
