import { availableParallelism } from 'node:os';
import type { Log } from '@knowtrace/core';
import { shareLog } from '@knowtrace/core/node';
import { type Outcome, resultOf } from './outcome.js';
import type { Batch, JobRunner } from './runner.js';
import type { JobName, JobResult } from './table.js';

export interface ThreadPool {
  run(job: JobName, input: unknown): Promise<Outcome>;
  /** Ends the threads, and with them the jobs that are running. */
  close(): Promise<void>;
}

/** Threads that share one log. They last, so that jobs can reuse what an earlier one computed. */
export async function openThreads(log: Log, threads: number): Promise<ThreadPool> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina({
    filename: new URL('./job-worker.js', import.meta.url).href,
    workerData: shareLog(log),
    minThreads: 0,
    maxThreads: threads,
    idleTimeout: 60_000,
  });
  // A thread that dies while it has a job fails that job. Without one, there is nobody to tell.
  pool.on('error', () => undefined);
  return { run: (job, input) => pool.run({ job, input }), close: () => pool.destroy() };
}

/** Runs jobs on this machine, one a thread: many small fits gain more from that than from splitting each. */
export function threadRunner(threads = availableParallelism()): JobRunner {
  return {
    async run<Name extends JobName>({ job, log, inputs, onResult, signal }: Batch<Name>) {
      const pool = await openThreads(log, threads);
      const stop = () => void pool.close();
      signal?.addEventListener('abort', stop);
      try {
        signal?.throwIfAborted();
        return await Promise.all(
          inputs.map(async (input, index) => {
            const result = resultOf<JobResult<Name>>(await pool.run(job, input));
            await onResult?.(index, result);
            return result;
          }),
        );
      } catch (error) {
        throw signal?.aborted ? signal.reason : error;
      } finally {
        signal?.removeEventListener('abort', stop);
        await pool.close();
      }
    },
  };
}
