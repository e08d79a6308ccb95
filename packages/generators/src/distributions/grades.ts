import type { Columns } from '@knowtrace/core';
import { type Summary, summarize } from '@knowtrace/metrics';

/** The grades strictly between 0 and full marks, in points from 0 to 100. */
export function partialGrades({ grade }: Pick<Columns, 'grade'>): Float64Array {
  const points = new Float64Array(grade.length);
  let count = 0;
  for (let row = 0; row < grade.length; row++) {
    if (grade[row] > 0 && grade[row] < 1) points[count++] = 100 * grade[row];
  }
  return points.subarray(0, count);
}

/** In points, and without 0 and full marks, which would dominate. `null` when no grade is left. */
export function summariseGrades(log: Pick<Columns, 'grade'>): Summary | null {
  return summarize(partialGrades(log));
}
