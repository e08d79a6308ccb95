import { concatLogs, type Log, type Random, range, selectLearners } from '@knowtrace/core';
import { comparableByItem, numberItems } from '../items.js';
import type { AuditLogs } from '../logs.js';

/**
 * Members (whom the generator saw) and held-out learners in random order, then the synthetic ones.
 * Every score is computed from the pool, which does not say who is a member. So if the synthetic
 * data does not depend on who is, each arrangement of the members in a ranking is equally likely.
 */
export interface Pool {
  /** The number of members and held-out learners, who come first. */
  readonly size: number;
  readonly offsets: Int32Array;
  readonly item: Int32Array;
  /** In thousandths of full marks, so that rounding by another tool hides no copy. */
  readonly points: Int32Array;
  readonly time?: Float64Array;
}

/** Times are only compared for equality, so their kinds need not agree. */
const searchedColumns = (log: Log): Log => ({
  ...log,
  timeKind: 'number',
  maxScore: undefined,
  behaviour: {},
  extra: {},
});

export function poolLearners(
  { real, holdout, synthetic }: AuditLogs,
  random: Random,
): { pool: Pool; isMember: Uint8Array } {
  const logs = [real, holdout, synthetic];
  const joined = concatLogs(logs.map(searchedColumns));
  const size = real.learners.length + holdout.learners.length;
  const order = range(joined.learners.length);
  order.set(random.permutation(size));
  const mixed = selectLearners(joined, order);
  const [item] = numberItems([mixed], comparableByItem(logs));
  const points = new Int32Array(item.length).map((_, row) => Math.round(1000 * mixed.grade[row]));
  return {
    pool: { size, offsets: mixed.offsets, item, points, time: mixed.time },
    isMember: new Uint8Array(size).map((_, l) => Number(order[l] < real.learners.length)),
  };
}
