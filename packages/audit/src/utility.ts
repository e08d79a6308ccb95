import { type FitOptions, isInputError, type Log } from '@knowtrace/core';
import { type Evaluation, evaluateDifference, evaluatePredictions } from '@knowtrace/metrics';
import { DEFAULT_MODEL, getModel } from '@knowtrace/models';
import type { AuditLogs } from './logs.js';

export interface UtilityOptions extends Omit<FitOptions, 'validation'> {
  /** A model's name or module. */
  readonly model?: string;
}

/** One model trained twice, and scored on the holdout each time. */
export interface Utility {
  readonly model: string;
  /** Absent, with the reason in `problem`, where the model cannot be trained on these logs. */
  readonly scores?: {
    readonly synthetic: Evaluation;
    readonly real: Evaluation;
    /** Synthetic less real. */
    readonly difference: Evaluation;
  };
  readonly problem?: string;
}

const RESAMPLES = 200;

export async function auditUtility(
  { real, holdout, synthetic }: AuditLogs,
  { model: name = DEFAULT_MODEL, onProgress, ...options }: UtilityOptions = {},
): Promise<Utility> {
  const model = await getModel(name);
  const predictAfter = async (log: Log, kind: string) => {
    const fitted = await model.fit(log, {
      ...options,
      onProgress: (progress) =>
        onProgress?.({ ...progress, label: `Training on ${kind} data: ${progress.label}` }),
    });
    return fitted.predict(holdout);
  };
  try {
    const fromSynthetic = await predictAfter(synthetic, 'synthetic');
    const fromReal = await predictAfter(real, 'real');
    const scoring = { passMark: options.passMark, seed: options.seed, resamples: RESAMPLES };
    const scores = {
      synthetic: evaluatePredictions(holdout, fromSynthetic, scoring),
      real: evaluatePredictions(holdout, fromReal, scoring),
      difference: evaluateDifference(holdout, fromSynthetic, fromReal, scoring),
    };
    return { model: model.name, scores };
  } catch (error) {
    // The verdict on privacy stands without this part.
    if (isInputError(error)) return { model: model.name, problem: error.message };
    throw error;
  }
}
