import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { testWith } from '../../../test/support.js';

export const MEMORISER = fileURLToPath(new URL('./fixtures/memoriser.js', import.meta.url));

export const postgresTest = testWith(
  'KNOWTRACE_POSTGRES',
  'the URL of a PostgreSQL server for tests',
);

export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** The URL of an empty database that is dropped when the running test ends. */
export async function scratchDatabase() {
  const server = process.env.KNOWTRACE_POSTGRES;
  const name = `knowtrace_${randomUUID().replaceAll('-', '')}`;
  await sql(server, `CREATE DATABASE ${name}`);
  onTestFinished(() => sql(server, `DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(server), { pathname: name }).href;
}

/** How many rows the job queue still holds. */
export async function queueRows(url) {
  const counts = ['batch', 'log_part', 'task', 'job'].map(
    (table) => `(SELECT count(*) FROM knowtrace_jobs_v1.${table})`,
  );
  return (await sql(url, `SELECT (${counts.join(' + ')})::int AS total`))[0].total;
}
