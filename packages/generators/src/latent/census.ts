import { firstAtLeast } from '@knowtrace/core';

/** Adds 1 to a key for each thing counted in the rows of one learner, from `start` up to `end`. */
export type Count = (start: number, end: number, add: (key: number) => void) => void;

export interface Counts {
  readonly values: Float64Array;
  /** The standard deviation of the noise in each value. */
  readonly noise: number;
}

/**
 * The ways to count over real learners, whose rows `offsets` marks. The generator is written
 * against this, so that differential privacy only has to swap the counting.
 */
export interface Census {
  /** The count of every key from 0 up to `size`. */
  table(name: string, offsets: Int32Array, size: number, count: Count): Counts;
  /** The counts of only those keys that enough learners share, in rising order of key. */
  shared(name: string, offsets: Int32Array, count: Count): Map<number, number>;
}

/** One learner hardly shows in a count this high, so it may be used without smoothing. */
export const MANY = 30;

export function eachRow(keyOf: (row: number) => number): Count {
  return (start, end, add) => {
    for (let row = start; row < end; row++) add(keyOf(row));
  };
}

export function exactTable(offsets: Int32Array, size: number, count: Count): Counts {
  const values = new Float64Array(size);
  const add = (key: number) => values[key]++;
  for (let l = 1; l < offsets.length; l++) count(offsets[l - 1], offsets[l], add);
  return { values, noise: 0 };
}

/** Sorts the keys, as a map of millions of rare ones would need many times the memory. */
export function exactShared(
  offsets: Int32Array,
  minLearners: number,
  count: Count,
  keysPerRow = 1,
) {
  const all = new Float64Array(keysPerRow * offsets[offsets.length - 1]);
  const oncePerLearner = new Float64Array(all.length);
  let [added, distinct] = [0, 0];
  const add = (key: number) => {
    all[added++] = key;
  };
  for (let l = 1; l < offsets.length; l++) {
    const first = added;
    count(offsets[l - 1], offsets[l], add);
    all.subarray(first, added).sort();
    for (let i = first; i < added; i++) {
      if (i === first || all[i] !== all[i - 1]) oncePerLearner[distinct++] = all[i];
    }
  }
  const keys = all.subarray(0, added).sort();
  const holders = oncePerLearner.subarray(0, distinct).sort();
  const shared = new Map<number, number>();
  for (let i = 0; i + minLearners <= distinct; i++) {
    const key = holders[i];
    if (key !== holders[i + minLearners - 1] || (i > 0 && key === holders[i - 1])) continue;
    shared.set(key, firstAtLeast(keys, key + 1) - firstAtLeast(keys, key));
  }
  return shared;
}

/** Exact counts. A `Count` given to `shared` may add at most one key for each row. */
export function exactCensus(minLearners: number): Census {
  return {
    table: (_name, offsets, size, count) => exactTable(offsets, size, count),
    shared: (_name, offsets, count) => exactShared(offsets, minLearners, count),
  };
}
