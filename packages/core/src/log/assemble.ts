import { range } from '../math.js';
import type { Columns, Log } from './log.js';
import { dropUnusedNames, gather, mapColumns } from './take.js';

/**
 * Groups answers in file order by learner, and orders each learner's by time.
 * `learner[row]` points into `learners`; a negative value leaves the row out.
 * The log takes the columns over and reorders them in place, to need little more memory.
 */
export function assembleLog(
  learners: readonly string[],
  learner: Int32Array,
  columns: Columns,
): Log {
  const starts = new Int32Array(learners.length + 1);
  let grouped = true;
  for (let row = 0, first = 0; row < learner.length; first = row) {
    const l = learner[row];
    while (row < learner.length && learner[row] === l) row++;
    if (l >= 0) starts[l + 1] += row - first;
    grouped &&= l >= 0 && (first === 0 || l > learner[first - 1]);
  }
  for (let l = 0; l < learners.length; l++) starts[l + 1] += starts[l];

  let ordered = mapColumns(
    columns,
    (column) => column.subarray(0, learner.length) as typeof column,
  );
  if (!grouped || (columns.time && !isInTimeOrder(starts, columns.time))) {
    const rows = orderedRows(learner, starts, columns.time);
    ordered = mapColumns(columns, (column) => {
      column.set(gather(column, rows));
      return column.subarray(0, rows.length) as typeof column;
    });
  }
  return {
    ...dropUnusedNames(ordered),
    learners: learners.filter((_, l) => starts[l + 1] > starts[l]),
    offsets: starts.filter((start, l) => l === 0 || start > starts[l - 1]),
  };
}

/** Whether rows that are grouped by learner can stay as they are, as in a table that Knowtrace wrote. */
function isInTimeOrder(starts: Int32Array, time: Float64Array): boolean {
  for (let l = 0; l < starts.length - 1; l++) {
    let latest = -Infinity;
    for (let row = starts[l]; row < starts[l + 1]; row++) {
      if (time[row] < latest) return false;
      if (time[row] > latest) latest = time[row];
    }
  }
  return true;
}

function orderedRows(learner: Int32Array, starts: Int32Array, time?: Float64Array): Int32Array {
  const rows = new Int32Array(starts[starts.length - 1]);
  const next = starts.slice();
  for (let row = 0; row < learner.length; row++) {
    if (learner[row] >= 0) rows[next[learner[row]]++] = row;
  }
  for (let l = 0; time && l < starts.length - 1; l++) {
    sortByTime(rows.subarray(starts[l], starts[l + 1]), time);
  }
  return rows;
}

/** Ties keep their order, and an answer without a time stays behind the one before it. */
export function sortByTime(rows: Int32Array, time: Float64Array): void {
  let latest = -Infinity;
  let sorted = true;
  for (let i = 0; i < rows.length && sorted; i++) {
    if (time[rows[i]] < latest) sorted = false;
    else if (time[rows[i]] > latest) latest = time[rows[i]];
  }
  if (sorted) return;

  const at = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    at[i] = Number.isNaN(time[rows[i]]) ? (i > 0 ? at[i - 1] : -Number.MAX_VALUE) : time[rows[i]];
  }
  const order = Array.from(range(rows.length)).sort((a, b) =>
    at[a] < at[b] ? -1 : Number(at[a] > at[b]),
  );
  rows.set(order.map((i) => rows[i]));
}
