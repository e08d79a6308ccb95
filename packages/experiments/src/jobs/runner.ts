import type { Log } from '@knowtrace/core';
import type { JobInput, JobName, JobResult } from './table.js';

/** Jobs of one kind over one log. Each is a pure function of the log and its input. */
export interface Batch<Name extends JobName> {
  readonly job: Name;
  readonly log: Log;
  /** Jobs start in this order, so the largest should come first. */
  readonly inputs: readonly JobInput<Name>[];
  /** Called as each job ends, with the number of its input, and for each result of an earlier run. */
  readonly onResult?: (
    index: number,
    result: JobResult<Name>,
    origin?: 'saved',
  ) => void | Promise<void>;
  /** Stops the jobs that are running, and drops the rest. */
  readonly signal?: AbortSignal;
}

/** Where jobs run. It holds nothing open between batches. */
export interface JobRunner {
  /** The results in the order of the inputs. The first job to fail ends the batch with its error. */
  run<Name extends JobName>(batch: Batch<Name>): Promise<JobResult<Name>[]>;
}
