import { type QueueOptions, queueRunner } from '../queue/runner.js';
import type { JobRunner } from './runner.js';
import { threadRunner } from './threads.js';

export interface RunnerOptions extends QueueOptions {
  /** A PostgreSQL URL. With it, jobs wait there for workers. */
  readonly db?: string;
  /** Without `db`, the jobs to run at once. The default is every core. */
  readonly threads?: number;
}

export function jobRunner({ db, threads, ...options }: RunnerOptions = {}): JobRunner {
  return db === undefined ? threadRunner(threads) : queueRunner(db, options);
}
