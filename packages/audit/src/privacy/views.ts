import { mix } from './hash.js';
import type { Pool } from './pool.js';

/**
 * One way to see a learner: as a bag of facts, one for each answer. A fact has a subject and a
 * value, packed into one number so that facts which nearly agree are nearly equal.
 */
export interface View {
  readonly offsets: Int32Array;
  /** In the order of the answers. */
  readonly steps: Float64Array;
  /** Sorted within each learner. */
  readonly facts: Float64Array;
  /** How telling each of `facts` is. */
  readonly bits: Float32Array;
  /** The bits of each learner. */
  readonly mass: Float64Array;
  /** How far two facts agree, from 0 to 1, by the gap between them. Wider gaps give 0. */
  readonly agreement: Float32Array;
}

const SUBJECT = 2 ** 32;
/** Values this far apart never agree. */
const APART = 1024;
/** Stands for an answer that gives no fact. It has no bits. */
export const NOTHING = -SUBJECT;
const RUN = 3;
const STRETCH = 10;
/** A fact that everybody shares still tells that the answer was given. */
const LEAST_BITS = 0.1;

interface Lens {
  /** Grades agree by 1/e at this gap, in thousandths of full marks. */
  readonly tolerance: number;
  readonly weigh: (facts: Float64Array, realRows: number) => Float32Array;
}

const evenly = (bits: number) => (facts: Float64Array) => new Float32Array(facts.length).fill(bits);

const STRICT: Lens = { tolerance: 8, weigh: surprise };
/** Noise turns a common grade into a rare one, so here all facts weigh the same. */
const LOOSE: Lens = { tolerance: 120, weigh: evenly(3) };
const BY_STRETCH: Lens = { tolerance: STRICT.tolerance, weigh: evenly(2) };

const gradeOnItem = (pool: Pool) => (row: number) => pool.item[row] * SUBJECT + pool.points[row];

/** Which grade on which item. It survives cutting and shuffling. */
export const answerView = (pool: Pool): View => viewOf(pool, STRICT, gradeOnItem(pool));

/** Roughly which grade on which item. It also survives noise. */
export const roughView = (pool: Pool): View => viewOf(pool, LOOSE, gradeOnItem(pool));

/**
 * Which grade at which position. It survives renaming the items. Only the start of a run of equal
 * grades counts, or any two learners who get everything wrong would look like copies.
 */
export const gradeView = (pool: Pool): View =>
  viewOf(pool, STRICT, (row, position) => {
    let run = 0;
    while (run < Math.min(RUN, position) && pool.points[row - run - 1] === pool.points[row]) run++;
    return run === RUN ? NOTHING : position * SUBJECT + pool.points[row];
  });

/** Which item after which. It survives replacing the grades. */
export const pathView = (pool: Pool): View =>
  viewOf(pool, STRICT, (row, position) => {
    const from = position > 0 ? pool.item[row - 1] + 1 : 0;
    return from * SUBJECT + pool.item[row] * APART;
  });

/** Which answers in a row, with their grades. It finds pieces where items are few and repeat. */
export const stretchView = (pool: Pool): View =>
  viewOf(pool, BY_STRETCH, (row, position) => {
    if (position < STRETCH - 1) return NOTHING;
    let hash = 1;
    for (let k = row - STRETCH + 1; k <= row; k++) {
      hash = mix(hash, pool.item[k] * APART + pool.points[k]);
    }
    return hash * APART;
  });

function viewOf(
  pool: Pool,
  { tolerance, weigh }: Lens,
  factAt: (row: number, position: number) => number,
): View {
  const { offsets } = pool;
  const steps = new Float64Array(pool.item.length);
  const facts = new Float64Array(steps.length);
  const mass = new Float64Array(offsets.length - 1);
  for (let l = 0; l < mass.length; l++) {
    for (let row = offsets[l]; row < offsets[l + 1]; row++) {
      steps[row] = factAt(row, row - offsets[l]);
      facts[row] = steps[row];
    }
    facts.subarray(offsets[l], offsets[l + 1]).sort();
  }
  const bits = weigh(facts, offsets[pool.size]);
  for (let l = 0; l < mass.length; l++) {
    for (let row = offsets[l]; row < offsets[l + 1]; row++) {
      if (facts[row] === NOTHING) bits[row] = 0;
      mass[l] += bits[row];
    }
  }
  const agreement = new Float32Array(3 * tolerance).map((_, gap) =>
    Math.exp(-((gap / tolerance) ** 2)),
  );
  return { offsets, steps, facts, bits, mass, agreement };
}

/** -log2 of the share of real facts on the same subject whose value is in the same band. */
function surprise(facts: Float64Array, realRows: number): Float32Array {
  const countsBy = (width: number) => {
    const counts = new Map<number, number>();
    const groupOf = (row: number) => Math.floor(facts[row] / width);
    for (let row = 0; row < realRows; row++) {
      counts.set(groupOf(row), (counts.get(groupOf(row)) ?? 0) + 1);
    }
    return (row: number) => 1 + (counts.get(groupOf(row)) ?? 0);
  };
  const [onSubject, alike] = [countsBy(SUBJECT), countsBy(2 * STRICT.tolerance)];
  return new Float32Array(facts.length).map(
    (_, row) => LEAST_BITS + Math.log2(onSubject(row) / alike(row)),
  );
}
