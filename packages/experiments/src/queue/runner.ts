import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { InputError } from '@knowtrace/core';
import { resultOf } from '../jobs/outcome.js';
import type { Batch, JobRunner } from '../jobs/runner.js';
import type { JobName, JobResult } from '../jobs/table.js';
import { ATTEMPTS, keepBatch, removeBatches, submitBatch } from './batches.js';
import { connect, QUEUE, type Queue, SCHEMA, unreachable } from './connect.js';

const POLL_MS = 250;
const WORKER_DEAD_AFTER = '8 seconds';
const IDLE_NOTE_MS = 5000;
/** A database that restarts is waited for. */
const OUTAGE_MS = 60_000;

export interface QueueOptions {
  /** Called once when jobs have waited some seconds and no worker runs any of them. */
  readonly onIdle?: () => void;
}

interface Task {
  readonly id: string;
  readonly position: number;
  readonly outcome: Buffer | null;
  readonly state: string | null;
  readonly silent: boolean | null;
}

/** Runs jobs on whichever workers share the database. The log stays there only while they run. */
export function queueRunner(url: string, options: QueueOptions): JobRunner {
  return {
    async run(batch) {
      const queue = await connect(url);
      const id = randomUUID();
      try {
        await submitBatch(queue, id, batch).catch((error) => Promise.reject(unreachable(error)));
        return await collect(queue, id, batch, options);
      } finally {
        // If the database is gone, whoever next uses it removes the batch.
        await removeBatches(queue, id).catch(() => undefined);
        await queue.close();
      }
    },
  };
}

async function collect<Name extends JobName>(
  queue: Queue,
  id: string,
  { inputs, onResult, signal }: Batch<Name>,
  { onIdle }: QueueOptions,
): Promise<JobResult<Name>[]> {
  const results: JobResult<Name>[] = [];
  const pending = new Set(inputs.keys());
  let [reachedAt, busyAt] = [performance.now(), performance.now()];
  while (pending.size > 0) {
    await sleep(POLL_MS);
    signal?.throwIfAborted();
    const tasks = await poll(queue, id, [...pending]).catch((error) => {
      if (performance.now() - reachedAt > OUTAGE_MS) throw unreachable(error);
    });
    if (!tasks) continue;
    reachedAt = performance.now();
    if (tasks.length < pending.size) {
      throw new InputError(
        'The jobs were removed from the database while this run was paused. Run it again.',
      );
    }

    for (const { position, outcome, state } of tasks) {
      if (outcome) {
        results[position] = resultOf(deserialize(outcome));
        pending.delete(position);
        await onResult?.(position, results[position]);
      } else if (state === 'failed') {
        throw new Error(`A job was lost with its worker ${ATTEMPTS} times. Check their memory.`);
      }
      if (outcome || state === 'active') busyAt = Math.max(busyAt, reachedAt);
    }
    if (reachedAt - busyAt > IDLE_NOTE_MS) {
      onIdle?.();
      busyAt = Infinity;
    }
  }
  return results;
}

/** The tasks at these positions. Those whose worker has fallen silent go back in the queue. */
async function poll(queue: Queue, batch: string, positions: number[]): Promise<Task[]> {
  await keepBatch(queue, batch);
  const tasks = await queue.query<Task>(
    `SELECT id, position, outcome, state,
       greatest(started_on, seen_at) < now() - interval '${WORKER_DEAD_AFTER}' AS silent
     FROM ${SCHEMA}.task LEFT JOIN ${SCHEMA}.job USING (id)
     WHERE batch = $1 AND position = ANY ($2)`,
    [batch, positions],
  );
  for (const { id, outcome, state, silent } of tasks) {
    if (!outcome && state === 'active' && silent) await queue.boss.fail(QUEUE, id);
  }
  return tasks;
}
