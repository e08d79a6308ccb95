import { BEHAVIOUR_COLUMNS, type Log, mean } from '@knowtrace/core';
import { correlation, type Figure, summarize } from '@knowtrace/metrics';
import { countEach } from '../count.js';

/** A number for each pair of items. */
export const moveOf = (from: number, to: number): number => from * 2 ** 26 + to;

/** What is compared between logs. */
export interface Profile {
  readonly log: Log;
  /** For each row. */
  readonly item: Int32Array;
  readonly itemCounts: Map<number, number>;
  readonly itemMeans: Map<number, number>;
  readonly moveCounts: Map<number, number>;
  readonly lengths: Int32Array;
  readonly learnerMeans: Float64Array;
  /** Of each grade with the same learner's next. */
  readonly lagCorrelation: Figure;
  /** The standard deviation of learners' mean grades. */
  readonly learnerSpread: Figure;
  /** The known values of time gaps and behaviour columns, by name. */
  readonly columns: Map<string, Float64Array | Float32Array>;
}

export function profileOf(log: Log, item: Int32Array): Profile {
  const { offsets, grade, time } = log;
  const later = new Int32Array(grade.length - log.learners.length);
  for (let l = 0, at = 0; l < log.learners.length; l++) {
    for (let row = offsets[l] + 1; row < offsets[l + 1]; row++) later[at++] = row;
  }
  const eachStep = (value: (row: number) => number) =>
    new Float64Array(later.length).map((_, i) => value(later[i]));

  const itemCounts = countEach(item);
  const itemMeans = new Map<number, number>();
  item.forEach((number, row) => {
    itemMeans.set(
      number,
      (itemMeans.get(number) ?? 0) + grade[row] / (itemCounts.get(number) ?? 1),
    );
  });
  const learnerMeans = Float64Array.from(log.learners, (_, l) =>
    mean(grade.subarray(offsets[l], offsets[l + 1])),
  );
  const columns: Profile['columns'] = new Map();
  const known = (value: number) => !Number.isNaN(value);
  if (time) columns.set('time gaps', eachStep((row) => time[row] - time[row - 1]).filter(known));
  for (const name of BEHAVIOUR_COLUMNS) {
    const values = log.behaviour[name];
    if (values) columns.set(name, values.filter(known));
  }
  return {
    log,
    item,
    itemCounts,
    itemMeans,
    moveCounts: countEach(eachStep((row) => moveOf(item[row - 1], item[row]))),
    lengths: offsets.subarray(1).map((end, l) => end - offsets[l]),
    learnerMeans,
    lagCorrelation: correlation(
      eachStep((row) => grade[row - 1]),
      eachStep((row) => grade[row]),
    ),
    learnerSpread: summarize(learnerMeans)?.sd ?? null,
    columns,
  };
}
