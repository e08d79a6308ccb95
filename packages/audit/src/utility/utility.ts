import { availableParallelism } from 'node:os';
import type { FitOptions, Log, Predictions } from '@knowtrace/core';
import { type Evaluation, evaluateDifference, evaluatePredictions } from '@knowtrace/metrics';
import { DEFAULT_MODEL, getModel, modelSource } from '@knowtrace/models';
import type { AuditLogs } from '../logs.js';
import { type Started, trainHere, trainOnThread } from './training.js';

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

function score(holdout: Log, synthetic: Predictions, real: Predictions, options: FitOptions) {
  const scoring = { passMark: options.passMark, seed: options.seed, resamples: RESAMPLES };
  return {
    synthetic: evaluatePredictions(holdout, synthetic, scoring),
    real: evaluatePredictions(holdout, real, scoring),
    difference: evaluateDifference(holdout, synthetic, real, scoring),
  };
}

/** Gives the synthetic data to train on, and gets a function that waits for the result. */
export type StartUtility = (synthetic: Log) => () => Promise<Utility>;

/**
 * Trains on the real data while `work` goes on, and on the synthetic data as soon as `work` has it.
 * Two fits side by side use the cores better than one after the other, each on all of them.
 */
export async function besideUtility<T>(
  { real, holdout }: Omit<AuditLogs, 'synthetic'>,
  { model: name = DEFAULT_MODEL, onProgress, ...chosen }: UtilityOptions,
  work: (startUtility: StartUtility) => Promise<T>,
): Promise<T> {
  const { name: model } = await getModel(name);
  const { threads = availableParallelism() } = chosen;
  const options = { ...chosen, threads: Math.max(Math.floor(threads / 2), 1) };
  const started: Started[] = [];
  const start = (log: Log, kind: string) => {
    const training = { source: modelSource(model), log, holdout, options };
    const run = threads > 1 ? trainOnThread(training) : trainHere(training);
    started.push(run);
    return () =>
      run.result((progress) =>
        onProgress?.({ ...progress, label: `Training on ${kind} data: ${progress.label}` }),
      );
  };

  try {
    const onReal = start(real, 'real');
    return await work((synthetic) => {
      const onSynthetic = start(synthetic, 'synthetic');
      return async () => {
        const fromSynthetic = await onSynthetic();
        if ('problem' in fromSynthetic) return { model, ...fromSynthetic };
        const fromReal = await onReal();
        if ('problem' in fromReal) return { model, ...fromReal };
        return { model, scores: score(holdout, fromSynthetic, fromReal, options) };
      };
    });
  } finally {
    await Promise.all(started.map((run) => run.stop()));
  }
}

export function auditUtility(logs: AuditLogs, options: UtilityOptions = {}): Promise<Utility> {
  return besideUtility(logs, options, (startUtility) => startUtility(logs.synthetic)());
}
