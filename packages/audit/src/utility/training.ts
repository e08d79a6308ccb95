import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  type FitOptions,
  isInputError,
  type Log,
  type OnProgress,
  type Predictions,
  type Progress,
} from '@knowtrace/core';
import { getModel } from '@knowtrace/models';

/** A model to train on one log, and to predict another with. */
export interface Training {
  /** As `modelSource` gives it. */
  readonly source: string;
  readonly log: Log;
  readonly holdout: Log;
  readonly options: Omit<FitOptions, 'onProgress' | 'validation'>;
}

/** Where the model cannot be trained on the log, the verdict on privacy stands without it. */
export type Trained = Predictions | { readonly problem: string };

export async function train(
  { source, log, holdout, options }: Training,
  onProgress?: OnProgress,
): Promise<Trained> {
  try {
    const model = await getModel(source);
    return (await model.fit(log, { ...options, onProgress })).predict(holdout);
  } catch (error) {
    if (isInputError(error)) return { problem: error.message };
    throw error;
  }
}

/** A training that has been set going. It must be stopped, whether or not its result was read. */
export interface Started {
  result(onProgress?: OnProgress): Promise<Trained>;
  stop(): Promise<unknown>;
}

/** Trains on this thread, once the result is asked for. */
export function trainHere(training: Training): Started {
  return { result: (onProgress) => train(training, onProgress), stop: async () => {} };
}

/** Trains from now on, however busy this thread is. */
export function trainOnThread(training: Training): Started {
  const worker = new Worker(new URL('./utility-worker.js', import.meta.url), {
    workerData: training,
    execArgv: [],
  });
  // Messages and an error wait here until they are read.
  const messages = on(worker, 'message');
  return {
    async result(onProgress) {
      for (;;) {
        const [message]: [Progress | Trained] = (await messages.next()).value;
        if (!('label' in message)) return message;
        onProgress?.(message);
      }
    },
    stop: () => worker.terminate(),
  };
}
