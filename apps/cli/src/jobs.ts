import type { RunOptions } from '@knowtrace/core';
import { type JobRunner, jobRunner } from '@knowtrace/experiments';
import { getModel } from '@knowtrace/models';
import { printNote } from './output.js';

export interface JobFlags extends RunOptions {
  readonly db?: string;
  readonly seed: number;
  readonly passMark?: number;
  readonly models?: string[];
  readonly key?: 'item' | 'concept';
}

/** The extra columns that the named models read. */
export async function modelColumns({ models = [] }: JobFlags): Promise<string[]> {
  const named = await Promise.all(models.map((name) => getModel(name)));
  return named.flatMap((model) => model.columns?.({}) ?? []);
}

/** Aborts at the first request to stop, with the signal's name as the reason. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort(name));
  return controller.signal;
}

/** Runs work on the runner that the flags name. Stopping it first takes its data out of the database. */
export async function withRunner<Result>(
  { db, threads }: JobFlags,
  work: (where: { runner: JobRunner; signal?: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  const onIdle = () =>
    printNote('No worker has taken a job yet. Start one with `knowtrace worker --db URL`.');
  const signal = db === undefined ? undefined : stopSignal();
  try {
    return await work({ runner: jobRunner({ db, threads, onIdle }), signal });
  } finally {
    if (signal?.aborted) process.kill(process.pid, signal.reason);
  }
}
