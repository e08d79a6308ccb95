import { clamp, type Log, type Predictions, sum } from '@knowtrace/core';
import { CALIBRATION_BINS } from './calibration.js';
import { accuracyOf, cellOf, f1Of, mccOf } from './confusion.js';
import { binOf } from './describe.js';
import { type Figure, type Numbers, ratio } from './figure.js';
import { absoluteError, root, squaredError, surprisal } from './losses.js';
import { placements, weightedAuc } from './ranking.js';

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

// The figures follow from these sums, so a resample costs one step a learner.
const [COUNT, ABSOLUTE, SQUARED, SURPRISAL, PASSES, PLACED, CONFUSION, GAPS] = [
  0, 1, 2, 3, 4, 5, 7, 11,
];
const WIDTH = GAPS + CALIBRATION_BINS;

/** The figures of some predictions, as a function of how often each learner counts. */
export function scorer(
  log: Log,
  { expected, pPass }: Predictions,
  scored: ScoredRows,
): (weights: Numbers) => Figures {
  const { rows, learner, passed, learners } = scored;
  const sums = new Float64Array((learners + 3) * WIDTH);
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
    sums[at + PASSES] += passed[i];
    sums[at + ABSOLUTE] += absoluteError(log.grade[row], expected[row]);
    sums[at + SQUARED] += squaredError(log.grade[row], expected[row]);
    sums[at + SURPRISAL] += surprisal(passed[i], chance);
    sums[at + CONFUSION + cellOf(passed[i], chance)]++;
    sums[at + GAPS + binOf(chance, CALIBRATION_BINS)] += chance - passed[i];
  }
  const auc = aucFrom(sums, chances, scored);

  return (weights) => {
    const total = weightedTotals(sums, weights);
    const confusion = total.subarray(CONFUSION, GAPS);
    return {
      mae: ratio(total[ABSOLUTE], total[COUNT]),
      rmse: root(ratio(total[SQUARED], total[COUNT])),
      acc: accuracyOf(confusion),
      mcc: mccOf(confusion),
      f1: f1Of(confusion),
      auc: auc(weights, total),
      logLoss: ratio(total[SURPRISAL], total[COUNT]),
      ece: ratio(sum(total.subarray(GAPS).map(Math.abs)), total[COUNT]),
    };
  };
}

/** With this many learners who pass something, and as many who fail, AUC is all but linear in their weights. */
const MANY_LEARNERS = 300;

/**
 * AUC as a function of the learners' weights and the totals. With many learners a resample keeps each
 * answer's placement, as in DeLong's method, and needs no pass over the answers.
 */
function aucFrom(
  sums: Float64Array,
  chances: Float64Array,
  { learner, passed, learners }: ScoredRows,
): (weights: Numbers, total: Float64Array) => Figure {
  let [passing, failing] = [0, 0];
  for (let at = 0; at < learners * WIDTH; at += WIDTH) {
    passing += Number(sums[at + PASSES] > 0);
    failing += Number(sums[at + PASSES] < sums[at + COUNT]);
  }
  if (Math.min(passing, failing) < MANY_LEARNERS) return weightedAuc(passed, chances, learner);

  let ofPasses = 0;
  placements(passed, chances).forEach((share, i) => {
    sums[learner[i] * WIDTH + PLACED + passed[i]] += share;
    ofPasses += passed[i] * share;
  });
  const whole = ofPasses / sum(passed);
  return (_, total) => {
    const fails = total[COUNT] - total[PASSES];
    return clamp(total[PLACED + 1] / total[PASSES] + total[PLACED] / fails - whole, 0, 1);
  };
}

/** Four learners at a time, so that each total is read and written less often. */
function weightedTotals(sums: Float64Array, weights: Numbers): Float64Array {
  const total = new Float64Array(WIDTH);
  for (let l = 0; l < weights.length; l += 4) {
    const [a, b, c, d] = [
      weights[l],
      weights[l + 1] ?? 0,
      weights[l + 2] ?? 0,
      weights[l + 3] ?? 0,
    ];
    for (let k = 0, at = l * WIDTH; k < WIDTH; k++, at++) {
      total[k] +=
        a * sums[at] + b * sums[at + WIDTH] + c * sums[at + 2 * WIDTH] + d * sums[at + 3 * WIDTH];
    }
  }
  return total;
}
