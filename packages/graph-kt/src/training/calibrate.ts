import { gather, logit, mean, range, seededRandom, sigmoid, sum } from '@knowtrace/core';
import { fitLogistic } from '@knowtrace/linear';
import * as z from 'zod';
import { splitFolds } from './folds.js';

/** risk = σ(slope · logit + intercept) */
export const calibratorSchema = z.object({ slope: z.number().positive(), intercept: z.number() });

export type Calibrator = z.output<typeof calibratorSchema>;

export const calibrated = ({ slope, intercept }: Calibrator, score: number): number =>
  sigmoid(slope * score + intercept);

const LEAST_SLOPE = 0.01;

/** Platt's scaling, with his softened targets. The slope stays above 0, so the ranking is never turned over. */
export function fitCalibrator(logits: Float64Array, labels: Float64Array): Calibrator {
  const needy = sum(labels);
  const targets = labels.map((y) =>
    y ? (needy + 1) / (needy + 2) : 1 / (labels.length - needy + 2),
  );
  const { weights, intercept } = fitLogistic({ columns: 1, values: logits }, targets, { l2: 0.1 });
  if (weights[0] > LEAST_SLOPE) return { slope: weights[0], intercept };
  return { slope: LEAST_SLOPE, intercept: logit(mean(targets)) - LEAST_SLOPE * mean(logits) };
}

/** Risks to judge calibration by: each from a calibrator that did not see that learner's label. */
export function crossCalibrated(logits: Float64Array, labels: Float64Array): Float64Array {
  const risks = new Float64Array(logits.length);
  for (const { kept, held } of splitFolds(range(labels.length), labels, 5, seededRandom(0))) {
    const calibrator = fitCalibrator(gather(logits, kept), gather(labels, kept));
    for (const i of held) risks[i] = calibrated(calibrator, logits[i]);
  }
  return risks;
}
