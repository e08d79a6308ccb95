import { InputError, type Log, mean, type OnProgress, type Predictions } from '@knowtrace/core';
import {
  calibrationOfPredictions,
  describeProtocol,
  evaluateDifference,
  evaluatePredictions,
} from '@knowtrace/metrics';
import { modelNames } from '@knowtrace/models';
import { type PlanOptions, planFit, type Settings } from '../jobs/fit.js';
import { trackProgress } from '../jobs/progress.js';
import type { JobRunner } from '../jobs/runner.js';
import { threadRunner } from '../jobs/threads.js';
import type { ComparedModel, Comparison } from './comparison.js';
import { learningCurves } from './curves.js';
import { assignFolds, type FoldResult, SEARCH_SHARE } from './fold.js';
import { groupSlices, historySlices, type Slice } from './slices.js';

export interface CompareOptions extends PlanOptions {
  /** Names, or modules of outside models. The default is every known model. */
  readonly models?: readonly string[];
  /** The default is 5. */
  readonly folds?: number;
  /** Tries each model's candidate settings in each fold, on learners of the training folds. */
  readonly search?: boolean;
  /** An extra column of the log to break the results down by. */
  readonly group?: string;
  /** Given to every model; each takes those that it has. */
  readonly settings?: Settings;
  /** The default runs on every core of this machine. */
  readonly runner?: JobRunner;
  readonly onProgress?: OnProgress;
  readonly signal?: AbortSignal;
}

/** Cross-validates models by learner, all on the same folds. */
export async function compareModels(log: Log, options: CompareOptions = {}): Promise<Comparison> {
  const { folds = 5, search = false, seed = 0, group, runner = threadRunner() } = options;
  const names = [...new Set(options.models ?? modelNames())];
  checkSize(log, names, folds);
  const groups = group === undefined ? [] : groupSlices(log, group);
  const plans = await Promise.all(names.map((name) => planFit(name, options.settings, options)));
  const members = assignFolds(log.learners.length, folds, seed);

  // Fold by fold, so that quick and slow models alternate and the time left can be told.
  const inputs = members.flatMap((_, fold) => plans.map((plan) => ({ plan, folds, fold, search })));
  const onResult = trackProgress(
    'Comparison',
    inputs.map(() => 1),
    options.onProgress,
  );
  const results = await runner.run({ job: 'fold', log, inputs, onResult, signal: options.signal });

  const scoring = { passMark: plans[0].passMark, seed };
  const protocol = [
    `${folds}-fold cross-validation by learner, seed ${seed}: each learner is predicted by a model that was fitted on the other folds, and the folds are pooled.`,
    ...(search
      ? [
          `In each fold, settings are chosen by log loss on ${SEARCH_SHARE * 100}% of the training learners.`,
        ]
      : []),
    describeProtocol(scoring),
  ].join(' ');
  const ranked = plans
    .map((plan) => {
      const own = results.filter((_, index) => inputs[index].plan === plan);
      const predictions = joinFolds(log, members, own);
      return { plan, own, predictions, overall: evaluatePredictions(log, predictions, scoring) };
    })
    .sort(
      ({ overall: a }, { overall: b }) =>
        (b.auc ?? 0) - (a.auc ?? 0) || (a.mae ?? 0) - (b.mae ?? 0),
    );

  const models = ranked.map(({ plan, own, predictions, overall }, rank): ComparedModel => {
    options.onProgress?.({ label: 'Models scored', done: rank, total: ranked.length });
    const score = (slices: Slice[]) =>
      slices
        .map(({ label, include }) => ({
          label,
          ...evaluatePredictions(log, predictions, { ...scoring, include }),
          protocol,
        }))
        .filter(({ scored }) => scored > 0);
    return {
      model: plan.name,
      settings: plan.settings,
      ...overall,
      protocol,
      difference:
        rank === 0
          ? null
          : { ...evaluateDifference(log, predictions, ranked[0].predictions, scoring), protocol },
      fitSeconds: mean(own.map(({ fitSeconds }) => fitSeconds)),
      calibration: calibrationOfPredictions(log, predictions, scoring),
      byHistory: score(historySlices(log)),
      byGroup: score(groups),
      search: own.map(({ trials }) => trials).filter((trials) => trials.length > 0),
    };
  });
  const curves = learningCurves(
    log,
    ranked.map(({ predictions }) => predictions.expected),
  );
  return {
    learners: log.learners.length,
    answers: log.grade.length,
    folds,
    seed,
    group,
    models,
    curves,
    protocol,
  };
}

function checkSize({ learners, grade }: Log, models: readonly string[], folds: number): void {
  if (models.length === 0) throw new InputError('A comparison needs at least one model.');
  if (!(Number.isInteger(folds) && folds >= 2 && folds <= learners.length)) {
    throw new InputError(
      `Cross-validation needs 2 folds or more, and a learner for each. The data has ${learners.length} for ${folds} folds.`,
    );
  }
  if (grade.length === learners.length) {
    throw new InputError(
      "No learner has a second answer, and a learner's first is not scored. Check that the learner column is right.",
    );
  }
}

/** Puts each fold's predictions back at their rows of the log. */
function joinFolds(log: Log, members: Int32Array[], results: FoldResult[]): Predictions {
  const join = (column: keyof Predictions) => {
    const joined = new Float64Array(log.grade.length);
    members.forEach((learners, fold) => {
      let at = 0;
      for (const l of learners) {
        const end = at + log.offsets[l + 1] - log.offsets[l];
        joined.set(results[fold].predictions[column].subarray(at, end), log.offsets[l]);
        at = end;
      }
    });
    return joined;
  };
  return { expected: join('expected'), pPass: join('pPass') };
}
