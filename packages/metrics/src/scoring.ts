import { type Log, type Predictions, sum } from '@knowtrace/core';
import { CALIBRATION_BINS } from './calibration.js';
import { accuracyOf, cellOf, f1Of, mccOf } from './confusion.js';
import { binOf } from './describe.js';
import { type Figure, type Numbers, ratio } from './figure.js';
import { absoluteError, root, squaredError, surprisal } from './losses.js';
import { weightedAuc } from './ranking.js';

export const METRIC_NAMES = ['mae', 'rmse', 'acc', 'mcc', 'f1', 'auc', 'logLoss', 'ece'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];
export type Figures = Record<MetricName, Figure>;

/** The rows of a log that count. Their learners are numbered from 0. */
export interface ScoredRows {
  readonly rows: Int32Array;
  readonly learner: Int32Array;
  readonly passed: Uint8Array;
  readonly learners: number;
}

export type RowFilter = (row: number, learner: number) => boolean;

export function scoredRows(log: Log, passMark: number, include?: RowFilter): ScoredRows {
  const rows = new Int32Array(log.grade.length);
  const learner = new Int32Array(rows.length);
  const passed = new Uint8Array(rows.length);
  let count = 0;
  let learners = 0;
  for (let l = 0; l < log.learners.length; l++) {
    const before = count;
    for (let row = log.offsets[l] + 1; row < log.offsets[l + 1]; row++) {
      if (include && !include(row, l)) continue;
      rows[count] = row;
      learner[count] = learners;
      passed[count++] = log.grade[row] >= passMark ? 1 : 0;
    }
    if (count > before) learners++;
  }
  return {
    rows: rows.subarray(0, count),
    learner: learner.subarray(0, count),
    passed: passed.subarray(0, count),
    learners,
  };
}

// Every figure but AUC follows from these sums, so a resample costs one step a learner.
const [COUNT, ABSOLUTE, SQUARED, SURPRISAL, CONFUSION, GAPS] = [0, 1, 2, 3, 4, 8];
const WIDTH = GAPS + CALIBRATION_BINS;

/** The figures of some predictions, as a function of how often each learner counts. */
export function scorer(
  log: Log,
  { expected, pPass }: Predictions,
  { rows, learner, passed, learners }: ScoredRows,
): (weights: Numbers) => Figures {
  const sums = new Float64Array(learners * WIDTH);
  const chances = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const chance = pPass[row];
    if (!(chance >= 0 && chance <= 1 && Number.isFinite(expected[row]))) {
      throw new RangeError(
        `Row ${row} has no valid prediction: expected ${expected[row]}, p_pass ${chance}.`,
      );
    }
    const at = learner[i] * WIDTH;
    chances[i] = chance;
    sums[at + COUNT]++;
    sums[at + ABSOLUTE] += absoluteError(log.grade[row], expected[row]);
    sums[at + SQUARED] += squaredError(log.grade[row], expected[row]);
    sums[at + SURPRISAL] += surprisal(passed[i], chance);
    sums[at + CONFUSION + cellOf(passed[i], chance)]++;
    sums[at + GAPS + binOf(chance, CALIBRATION_BINS)] += chance - passed[i];
  }
  const auc = weightedAuc(passed, chances, learner);

  return (weights) => {
    const total = new Float64Array(WIDTH);
    for (let l = 0; l < learners; l++) {
      const weight = weights[l];
      if (weight > 0) for (let k = 0; k < WIDTH; k++) total[k] += weight * sums[l * WIDTH + k];
    }
    const confusion = total.subarray(CONFUSION, GAPS);
    return {
      mae: ratio(total[ABSOLUTE], total[COUNT]),
      rmse: root(ratio(total[SQUARED], total[COUNT])),
      acc: accuracyOf(confusion),
      mcc: mccOf(confusion),
      f1: f1Of(confusion),
      auc: auc(weights),
      logLoss: ratio(total[SURPRISAL], total[COUNT]),
      ece: ratio(sum(total.subarray(GAPS).map(Math.abs)), total[COUNT]),
    };
  };
}
