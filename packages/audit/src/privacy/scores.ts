import { firstAtLeast } from '@knowtrace/core';
import { countEach } from '../count.js';
import { fingerprints } from './hash.js';
import type { Neighbours } from './neighbours.js';
import type { Pool } from './pool.js';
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
  const owners = countEach(prints.subarray(0, size));
  return prints
    .slice(0, size)
    .map((print, l) => (owners.get(print) === 1 && synthetic.has(print) ? mass[l] : 0));
}

/** For each real learner, how many of the times that are theirs alone recur in the synthetic data. */
export function reproducedTimes({ offsets, time, size }: Pool): Float64Array {
  const scores = new Float64Array(size);
  if (!time) return scores;
  const synthetic = time.slice(offsets[size]).sort();
  const owners = new Map<number, number>();
  const SHARED = -1;
  for (let l = 0; l < size; l++) {
    for (const at of time.subarray(offsets[l], offsets[l + 1])) {
      if (synthetic[firstAtLeast(synthetic, at)] !== at) continue;
      owners.set(at, (owners.get(at) ?? l) === l ? l : SHARED);
    }
  }
  for (const owner of owners.values()) if (owner !== SHARED) scores[owner]++;
  return scores;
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
