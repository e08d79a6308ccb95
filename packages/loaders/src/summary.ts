import { conceptNames, itemNames, type Log, mean } from '@knowtrace/core';
import { formatTime } from './values/times.js';

export interface LogSummary {
  readonly learners: number;
  readonly items: number;
  readonly concepts: number;
  readonly interactions: number;
  /** From 0 to 1. `sd` is that of a sample. */
  readonly grades: { readonly mean: number; readonly median: number; readonly sd: number };
  /** Answers in each tenth of the scale. Full marks count in the last. */
  readonly histogram: readonly number[];
  readonly answersPerLearner: {
    readonly min: number;
    readonly median: number;
    readonly max: number;
  };
  readonly times?: { readonly first: string; readonly last: string; readonly missing: number };
}

const medianOf = (sorted: ArrayLike<number>) =>
  (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

/** Counts, where the grades take few values, as sorting millions costs more than loading them. */
function medianGrade(grades: Float64Array): number {
  const counts = new Map<number, number>();
  for (let row = 0; row < grades.length; row++) {
    counts.set(grades[row], (counts.get(grades[row]) ?? 0) + 1);
    if (counts.size > 10_000) return medianOf(grades.toSorted());
  }
  const levels = [...counts].sort(([a], [b]) => a - b);
  const at = (rank: number) => {
    let below = 0;
    for (const [grade, count] of levels) {
      below += count;
      if (below > rank) return grade;
    }
    return Number.NaN;
  };
  return (at((grades.length - 1) >> 1) + at(grades.length >> 1)) / 2;
}

function timeSpan({ time, timeKind }: Log): LogSummary['times'] {
  if (!time) return undefined;
  let [first, last, missing] = [Infinity, -Infinity, 0];
  for (let row = 0; row < time.length; row++) {
    if (time[row] < first) first = time[row];
    if (time[row] > last) last = time[row];
    if (Number.isNaN(time[row])) missing++;
  }
  if (missing === time.length) return undefined;
  return { first: formatTime(first, timeKind), last: formatTime(last, timeKind), missing };
}

export function summariseLog(log: Log): LogSummary {
  const { grade, offsets } = log;
  const average = mean(grade);
  const histogram = new Array<number>(10).fill(0);
  let squares = 0;
  for (let row = 0; row < grade.length; row++) {
    squares += (grade[row] - average) ** 2;
    histogram[Math.min(Math.floor(grade[row] * 10), 9)]++;
  }
  const lengths = offsets
    .slice(1)
    .map((end, learner) => end - offsets[learner])
    .sort();
  return {
    learners: log.learners.length,
    items: itemNames(log).length,
    concepts: conceptNames(log).length,
    interactions: grade.length,
    grades: {
      mean: average,
      median: medianGrade(grade),
      sd: Math.sqrt(squares / Math.max(grade.length - 1, 1)),
    },
    histogram,
    answersPerLearner: {
      min: lengths[0] ?? 0,
      median: medianOf(lengths) || 0,
      max: lengths.at(-1) ?? 0,
    },
    times: timeSpan(log),
  };
}
