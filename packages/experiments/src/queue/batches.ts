import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Log } from '@knowtrace/core';
import type { Batch } from '../jobs/runner.js';
import type { JobName } from '../jobs/table.js';
import { QUEUE, type Queue, SCHEMA } from './connect.js';

/** PostgreSQL sends bytes as text, so a log in one piece could outgrow the longest string. */
const PART_BYTES = 8 * 2 ** 20;
/** A job that takes down this many workers in a row is given up. */
export const ATTEMPTS = 5;
const ABANDONED_AFTER = '2 minutes';

export async function submitBatch<Name extends JobName>(
  queue: Queue,
  id: string,
  { job, log, inputs }: Batch<Name>,
): Promise<void> {
  await queue.query(`INSERT INTO ${SCHEMA}.batch (id, job) VALUES ($1, $2)`, [id, job]);
  const bytes = serialize(log);
  for (let at = 0; at < bytes.length; at += PART_BYTES) {
    const part = [id, at / PART_BYTES, bytes.subarray(at, at + PART_BYTES)];
    await queue.query(`INSERT INTO ${SCHEMA}.log_part VALUES ($1, $2, $3)`, part);
    await keepBatch(queue, id);
  }

  const tasks = inputs.map(() => randomUUID());
  await queue.query(
    `INSERT INTO ${SCHEMA}.task (id, batch, position, input)
     SELECT id, $1, number - 1, input
     FROM unnest($2::uuid[], $3::bytea[]) WITH ORDINALITY AS given (id, input, number)`,
    [id, tasks, inputs.map((input) => serialize(input))],
  );
  await queue.boss.insert(
    tasks.map((task, i) => ({ id: task, name: QUEUE, priority: -i, retryLimit: ATTEMPTS - 1 })),
  );
}

/** Says that someone still waits for the batch. */
export async function keepBatch(queue: Queue, id: string): Promise<void> {
  await queue.query(`UPDATE ${SCHEMA}.batch SET seen_at = now() WHERE id = $1`, [id]);
}

export async function readLog(queue: Queue, batch: string): Promise<Log> {
  const parts = await queue.query<{ bytes: Buffer }>(
    `SELECT bytes FROM ${SCHEMA}.log_part WHERE batch = $1 ORDER BY position`,
    [batch],
  );
  return deserialize(Buffer.concat(parts.map(({ bytes }) => bytes)));
}

/** Removes this batch and any whose submitter has died, with their logs, tasks and jobs. */
export async function removeBatches(queue: Queue, id?: string): Promise<void> {
  await queue.query(
    `WITH removed AS (
       DELETE FROM ${SCHEMA}.batch
       WHERE id = $1 OR seen_at < now() - interval '${ABANDONED_AFTER}' RETURNING id)
     DELETE FROM ${SCHEMA}.job WHERE id IN (
       SELECT task.id FROM ${SCHEMA}.task JOIN removed ON task.batch = removed.id)`,
    [id],
  );
}
