import { clamp, type Random } from '@knowtrace/core';
import { fingerprints } from './hash.js';
import { orderings } from './orderings.js';
import { sharedBits } from './shared-bits.js';
import type { View } from './views.js';

/**
 * In each ordering, a learner meets this many real and this many synthetic learners on each side.
 * Short sequences stand closer together and are cheaper to compare, so they meet more.
 */
const windowOf = ({ mass, facts }: View) =>
  clamp(Math.round((80 * mass.length) / facts.length), 3, 8);

/** What the search found, by learner. Only those who stand for their equals have entries. */
export interface Neighbours {
  /** The first learner on the same side, real or synthetic, who is equal in this view. */
  readonly standIn: Int32Array;
  /** The other real learner who holds most of this one's bits, or -1. */
  readonly source: Int32Array;
  /** The bits that `source` holds, and that the next best real learner holds. */
  readonly held: Float64Array;
  readonly heldByNext: Float64Array;
  /** For a real learner: the bits that differ from the nearest other real, and synthetic, learner. */
  readonly toReal: Float64Array;
  readonly toSynthetic: Float64Array;
}

/** Approximate nearest neighbours. The first `size` learners of the view are real. */
export function findNeighbours(view: View, size: number, random: Random): Neighbours {
  const { mass } = view;
  const standIn = standIns(view, size);
  const source = new Int32Array(mass.length).fill(-1);
  const held = new Float64Array(mass.length);
  const heldByNext = new Float64Array(mass.length);
  const toReal = mass.slice(0, size);
  const toSynthetic = mass.slice(0, size);

  const offer = (learner: number, real: number, shared: number) => {
    if (source[learner] === real) return;
    heldByNext[learner] = Math.max(heldByNext[learner], Math.min(shared, held[learner]));
    if (shared <= held[learner]) return;
    held[learner] = shared;
    source[learner] = real;
  };
  const meet = (real: number, other: number) => {
    const shared = sharedBits(view, real, other);
    const distance = mass[real] + mass[other] - 2 * shared;
    offer(other, real, shared);
    if (other >= size) {
      toSynthetic[real] = Math.min(toSynthetic[real], distance);
      return;
    }
    offer(real, other, shared);
    toReal[real] = Math.min(toReal[real], distance);
    toReal[other] = Math.min(toReal[other], distance);
  };

  const window = windowOf(view);
  const distinct = standIn.filter((first, learner) => first === learner);
  for (const order of orderings(view, distinct, random)) {
    const reals: number[] = [];
    const synthetics: number[] = [];
    for (const learner of order) {
      for (let k = Math.max(0, reals.length - window); k < reals.length; k++)
        meet(reals[k], learner);
      if (learner < size) {
        for (let k = Math.max(0, synthetics.length - window); k < synthetics.length; k++) {
          meet(learner, synthetics[k]);
        }
      }
      (learner < size ? reals : synthetics).push(learner);
    }
  }
  return { standIn, source, held, heldByNext, toReal, toSynthetic };
}

/** Equal learners are searched once. Otherwise a record entered twice would hide its own copy. */
function standIns({ offsets, facts }: View, size: number): Int32Array {
  const sides = [new Map<number, number>(), new Map<number, number>()];
  return Int32Array.from(fingerprints(offsets, facts), (print, learner) => {
    const firsts = sides[Number(learner < size)];
    if (!firsts.has(print)) firsts.set(print, learner);
    return firsts.get(print) ?? learner;
  });
}
