// Every question adds a shared row of each table to its keys' own, so an unseen key still has a
// meaning. In the table of answers that sum is made once for each row, not once for each answer.
import { range } from '@knowtrace/core';
import type { SparseRows, Weight } from '@knowtrace/nn';

export const SHARED = 0;

/** The table of answers has a wrong and a right row for each key, the shared ones first. */
export const SHARED_ANSWERS = [0, 1];

/** The sums for the rows that a batch uses, of which the shared ones are the first. */
export function sharedSums(used: Int32Array): SparseRows {
  const indices = new Int32Array(2 * used.length);
  for (let i = 0; i < used.length; i++) {
    indices[2 * i] = i;
    indices[2 * i + 1] = used[i] % 2;
  }
  // A shared row names itself twice.
  const weights = new Float32Array(indices.length).fill(1).fill(0.5, 0, 2 * SHARED_ANSWERS.length);
  return { starts: range(used.length + 1).map((i) => 2 * i), indices, weights };
}

/** The sums for a whole table that no longer changes. */
export function withSharedAdded({ values, columns }: Weight): Weight {
  const shared = SHARED_ANSWERS.length * columns;
  return {
    values: values.map((value, i) => (i < shared ? value : value + values[i % shared])),
    columns,
  };
}
