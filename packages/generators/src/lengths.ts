import type { Log } from '@knowtrace/core';

/** The number of answers of each learner. */
export function lengthsOf({ offsets }: Pick<Log, 'offsets'>): Int32Array {
  return offsets.subarray(1).map((end, learner) => end - offsets[learner]);
}

export function longestOf(log: Pick<Log, 'offsets'>): number {
  return lengthsOf(log).reduce((longest, length) => Math.max(longest, length), 0);
}
