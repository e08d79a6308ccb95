import { InputError, type Log } from '@knowtrace/core';

/** Some of a log's answers, to be scored on their own. */
export interface Slice {
  readonly label: string;
  readonly include: (row: number, learner: number) => boolean;
}

const HISTORY_BANDS = [
  [1, 2],
  [3, 5],
  [6, 20],
  [21, 100],
  [101, Infinity],
];
const MAX_GROUPS = 30;

/** Answers by how many that learner had given before, which shows how a model does on new learners. */
export function historySlices({ offsets }: Log): Slice[] {
  return HISTORY_BANDS.map(([from, to]) => ({
    label: to === Infinity ? `${from} or more` : `${from} to ${to}`,
    include: (row, learner) => row - offsets[learner] >= from && row - offsets[learner] <= to,
  }));
}

/** Answers by their value in an extra column, the commonest first. Many rare values are pooled. */
export function groupSlices(log: Log, column: string): Slice[] {
  const [, found] =
    Object.entries(log.extra).find(([name]) => name.toLowerCase() === column.toLowerCase()) ?? [];
  if (!found) {
    throw new InputError(
      `The log has no extra column "${column}" to group by. Keep it when loading.`,
    );
  }
  const { values, index } = found;
  const counts = new Int32Array(values.length);
  for (const value of index) counts[value]++;
  const order = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const rare = new Set(order.length > MAX_GROUPS ? order.splice(MAX_GROUPS - 1) : []);
  const slices = order.map(
    (value): Slice => ({
      label: values[value] || '(empty)',
      include: (row) => index[row] === value,
    }),
  );
  if (rare.size > 0) {
    slices.push({ label: `(${rare.size} smaller groups)`, include: (row) => rare.has(index[row]) });
  }
  return slices;
}
