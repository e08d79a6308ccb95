import { InputError } from '@knowtrace/core';
import type { Pool } from 'pg';
import type PgBoss from 'pg-boss';
import { JOB_FORMAT } from '../jobs/table.js';

export const SCHEMA = `knowtrace_jobs_v${JOB_FORMAT}`;
export const QUEUE = 'jobs';

// pg-boss hands the jobs out and retries them. What is too large or not JSON lies beside it:
// a batch's log in parts, and each task's input and outcome. A task has its job's id.
const TABLES = `
  CREATE TABLE IF NOT EXISTS ${SCHEMA}.batch (
    id uuid PRIMARY KEY, job text NOT NULL, seen_at timestamptz NOT NULL DEFAULT now());
  CREATE TABLE IF NOT EXISTS ${SCHEMA}.log_part (
    batch uuid REFERENCES ${SCHEMA}.batch ON DELETE CASCADE, position int, bytes bytea NOT NULL,
    PRIMARY KEY (batch, position));
  CREATE TABLE IF NOT EXISTS ${SCHEMA}.task (
    id uuid UNIQUE NOT NULL, batch uuid REFERENCES ${SCHEMA}.batch ON DELETE CASCADE, position int,
    input bytea NOT NULL, outcome bytea, seen_at timestamptz, PRIMARY KEY (batch, position));`;

export interface Queue {
  readonly boss: PgBoss;
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  close(): Promise<void>;
}

/** Connects, and creates the queue where there is none. Messages leave out the URL's password. */
export async function connect(url: string): Promise<Queue> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new InputError('Jobs need a PostgreSQL URL, such as postgres://user@host/database.');
  }
  const [{ default: pg }, { default: Boss }] = await Promise.all([import('pg'), import('pg-boss')]);
  const pool = new pg.Pool({
    connectionString: url,
    max: 4,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // The pool replaces an idle connection that breaks; a query that fails says so itself.
  pool.on('error', () => undefined);
  // Heartbeats take the place of pg-boss's supervision, which would wait out a job's whole time limit.
  const boss = new Boss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schema: SCHEMA,
    supervise: false,
    schedule: false,
  });
  boss.on('error', () => undefined);
  const close = async () => {
    await boss.stop({ graceful: false });
    await pool.end();
  };

  try {
    await alone(pool, async () => {
      await boss.start();
      await pool.query(TABLES);
      await boss.createQueue(QUEUE);
    });
  } catch (error) {
    await close();
    throw unreachable(error);
  }
  return { boss, close, query: async (text, values) => (await pool.query(text, values)).rows };
}

/** Processes that set up an empty database at the same moment would deadlock. */
async function alone(pool: Pool, work: () => Promise<void>): Promise<void> {
  const client = await pool.connect();
  client.on('error', () => undefined);
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('${SCHEMA}'))`);
    await work();
  } finally {
    // Ending the connection ends its transaction, which frees the lock.
    client.release(true);
  }
}

export function unreachable(error: unknown): InputError {
  const { message, code } = error as NodeJS.ErrnoException;
  return new InputError(
    `The job database cannot be used (${message || code}). Check the URL, that the server is running, and that this user may create tables.`,
  );
}
