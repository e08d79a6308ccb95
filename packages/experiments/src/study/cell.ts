import type { Log } from '@knowtrace/core';
import { type Evaluation, evaluatePredictions } from '@knowtrace/metrics';
import { type FitPlan, fitByPlan } from '../jobs/fit.js';
import type { Mix } from './grid.js';
import { splitFor } from './splits.js';

export interface CellInput {
  readonly plan: FitPlan;
  readonly mix: Mix;
  readonly testSeed: number;
}

export interface CellResult extends Mix, Evaluation {
  readonly model: string;
  readonly seed: number;
  readonly trainingAnswers: number;
}

/** Fits one model on one mix, and scores it on the real test learners. */
export async function runCell(log: Log, { plan, mix, testSeed }: CellInput): Promise<CellResult> {
  const { name, seed, passMark } = plan;
  const split = splitFor(log, { testSeed, seed });
  const { train, validation } = split.trainingData(mix);
  const predictions = (await fitByPlan(train, plan, validation)).predict(split.test);
  return {
    model: name,
    ...mix,
    seed,
    trainingAnswers: train.grade.length,
    ...evaluatePredictions(split.test, predictions, { passMark, seed: testSeed }),
  };
}
