import { DEFAULT_PASS_MARK, gather, type Log, mapValues, type Predictions } from '@knowtrace/core';
import { CALIBRATION_BINS, type CalibrationBin, calibration } from './calibration.js';
import type { Figure } from './figure.js';
import { type Intervals, resampleLearners } from './resample.js';
import { type Figures, type MetricName, type RowFilter, scoredRows, scorer } from './scoring.js';

export interface EvaluateOptions {
  readonly passMark?: number;
  /** Draws of learners behind the intervals. The default is 500, and 0 gives no intervals. */
  readonly resamples?: number;
  readonly seed?: number;
  /** Scores only the rows that it accepts, such as one group's. */
  readonly include?: RowFilter;
}

export interface Evaluation extends Figures {
  /** The answers that were scored. */
  readonly scored: number;
  /** The learners who gave them. */
  readonly learners: number;
  readonly intervals: Intervals;
  /** How the figures were measured, in words. */
  readonly protocol: string;
}

const DEFAULT_RESAMPLES = 500;

export function describeProtocol({
  passMark = DEFAULT_PASS_MARK,
  resamples = DEFAULT_RESAMPLES,
}: EvaluateOptions = {}): string {
  return [
    "Each answer is predicted from that learner's earlier answers alone and scored once, however many concepts it tests.",
    "A learner's first answer is not scored, and all other answers are pooled.",
    'MAE and RMSE compare the expected grade with the grade, from 0 to 1.',
    `A grade of ${passMark} or more is a pass; ACC, MCC and F1 call p_pass ≥ 0.5 a pass, and AUC ranks by p_pass.`,
    `Log loss and calibration error (ECE, ${CALIBRATION_BINS} equal bins) are those of p_pass.`,
    ...(resamples > 0 ? [`Intervals hold 95% of ${resamples} resamples of whole learners.`] : []),
  ].join(' ');
}

/** Scores predictions for every row of a log. */
export function evaluatePredictions(
  log: Log,
  predictions: Predictions,
  options: EvaluateOptions = {},
): Evaluation {
  return evaluate(log, [predictions], ([figures]) => figures, options);
}

/** Each figure of `first` less that of `second`, with both scored on the same resamples. */
export function evaluateDifference(
  log: Log,
  first: Predictions,
  second: Predictions,
  options: EvaluateOptions = {},
): Evaluation {
  const subtract = ([a, b]: Figures[]) =>
    mapValues(a, (figure: Figure, name: MetricName) =>
      figure === null || b[name] === null ? null : figure - b[name],
    );
  return evaluate(log, [first, second], subtract, options);
}

/** The calibration curve of `pPass`, over the rows that `evaluatePredictions` scores. */
export function calibrationOfPredictions(
  log: Log,
  { pPass }: Predictions,
  { passMark = DEFAULT_PASS_MARK, include }: EvaluateOptions = {},
): readonly CalibrationBin[] {
  const { rows, passed } = scoredRows(log, passMark, include);
  return calibration(passed, gather(pPass, rows)).bins;
}

function evaluate(
  log: Log,
  predictions: readonly Predictions[],
  combine: (figures: Figures[]) => Figures,
  options: EvaluateOptions,
): Evaluation {
  const { passMark = DEFAULT_PASS_MARK, resamples = DEFAULT_RESAMPLES, seed = 0 } = options;
  const scored = scoredRows(log, passMark, options.include);
  const scorers = predictions.map((each) => scorer(log, each, scored));
  const { intervals, ...figures } = resampleLearners(
    (weights) => combine(scorers.map((score) => score(weights))),
    scored.learners,
    resamples,
    seed,
  );
  return {
    ...figures,
    scored: scored.rows.length,
    learners: scored.learners,
    intervals,
    protocol: describeProtocol(options),
  };
}
