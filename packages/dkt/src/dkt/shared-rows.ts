// Every question adds a shared row of each table to its keys' own, so an unseen key still has a
// meaning. In the table of answers the two are averaged once for each row, and an answer then takes
// that mean twice, which is half the work of taking both.
import { range } from '@knowtrace/core';
import type { SparseRows, Weight } from '@knowtrace/nn';

export const SHARED = 0;

/** The table of answers has a wrong and a right row for each key, the shared ones first. */
export const SHARED_ANSWERS = [0, 1];

/** Gives the means for the rows that a batch uses, of which the shared ones are the first. */
export function sharedMeans(used: Int32Array): SparseRows {
  const indices = new Int32Array(2 * used.length);
  for (let i = 0; i < used.length; i++) {
    indices[2 * i] = i;
    indices[2 * i + 1] = used[i] % SHARED_ANSWERS.length;
  }
  const starts = range(used.length + 1).map((i) => 2 * i);
  return { starts, indices, weights: new Float32Array(indices.length).fill(0.5) };
}

/** The means for a whole table that no longer changes. */
export function withSharedMeans({ values, columns }: Weight): Weight {
  const shared = SHARED_ANSWERS.length * columns;
  return { values: values.map((value, i) => (value + values[i % shared]) / 2), columns };
}
