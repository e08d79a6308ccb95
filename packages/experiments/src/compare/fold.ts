import {
  type FittedModel,
  type Log,
  type Predictions,
  parseSettings,
  seededRandom,
  selectLearners,
  splitLearners,
} from '@knowtrace/core';
import { evaluatePredictions } from '@knowtrace/metrics';
import { getModel } from '@knowtrace/models';
import { type FitPlan, fitByPlan, type Settings } from '../jobs/fit.js';

export const SEARCH_SHARE = 0.2;

export interface FoldInput {
  readonly plan: FitPlan;
  readonly folds: number;
  readonly fold: number;
  readonly search: boolean;
}

export interface Trial {
  /** What differs from the plan's settings. */
  readonly settings: Settings;
  /** On the validation learners. */
  readonly logLoss: number | null;
}

export interface FoldResult {
  /** For the fold's own learners, in the log's order. */
  readonly predictions: Predictions;
  /** Of the final fit, on one thread. */
  readonly fitSeconds: number;
  /** The best first. Empty without a search. */
  readonly trials: readonly Trial[];
}

/** The numbers of each fold's learners, rising. The folds' sizes differ by one at most. */
export function assignFolds(learners: number, folds: number, seed: number): Int32Array[] {
  const order = seededRandom(seed).permutation(learners);
  return Array.from({ length: folds }, (_, fold) =>
    order.filter((_, at) => at % folds === fold).sort(),
  );
}

/** Fits on the other folds' learners, and predicts this fold's. */
export async function runFold(
  log: Log,
  { plan, folds, fold, search }: FoldInput,
): Promise<FoldResult> {
  const members = assignFolds(log.learners.length, folds, plan.seed);
  const others = members.flatMap((learners, each) => (each === fold ? [] : [...learners]));
  const train = selectLearners(log, Int32Array.from(others).sort());
  const trials = search ? await trySettings(train, plan) : [];

  const startedAt = performance.now();
  const fitted = await fitWith(train, plan, trials[0]?.settings);
  const fitSeconds = (performance.now() - startedAt) / 1000;
  return { predictions: fitted.predict(selectLearners(log, members[fold])), fitSeconds, trials };
}

async function fitWith(log: Log, plan: FitPlan, changes?: Settings): Promise<FittedModel> {
  const { settings: schema } = await getModel(plan.source);
  return fitByPlan(log, {
    ...plan,
    settings: parseSettings(schema, { ...plan.settings, ...changes }),
  });
}

/** Scores the defaults and the model's candidates on learners held out of the training folds. */
async function trySettings(train: Log, plan: FitPlan): Promise<Trial[]> {
  const { candidates = [] } = await getModel(plan.source);
  if (candidates.length === 0) return [];
  const { kept, held } = splitLearners(train, SEARCH_SHARE, seededRandom(plan.seed, 1));
  const trials: Trial[] = [];
  for (const settings of [{}, ...candidates]) {
    const predictions = (await fitWith(kept, plan, settings)).predict(held);
    const options = { passMark: plan.passMark, resamples: 0 };
    trials.push({ settings, logLoss: evaluatePredictions(held, predictions, options).logLoss });
  }
  // The sort is stable, so the defaults win a tie.
  return trials.sort((a, b) => (a.logLoss ?? 0) - (b.logLoss ?? 0));
}
