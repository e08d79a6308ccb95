import { setTimeout as sleep } from 'node:timers/promises';
import { LockedError } from '../errors.js';
import type { Database, Head } from './tables.js';

const LOCK_WAIT_MS = 15_000;

/** Tries again while another process holds the lock, and lets this thread answer reads meanwhile. */
export async function onceUnlocked<Result>(action: () => Promise<Result>): Promise<Result> {
  for (const startedAt = performance.now(); ; await sleep(50)) {
    try {
      return await action();
    } catch (error) {
      const mayWait = performance.now() - startedAt < LOCK_WAIT_MS;
      if (!(error instanceof LockedError && mayWait)) throw error;
    }
  }
}

export function readHead(db: Database): Promise<Head> {
  return db.selectFrom('kt_head').selectAll().executeTakeFirstOrThrow();
}

/**
 * Runs a change in a transaction, while no other process writes. The change owns the `positions`
 * numbers that end at `head.position`.
 */
export function change<Result>(
  db: Database,
  positions: number,
  body: (db: Database, head: Head) => Promise<Result>,
): Promise<Result> {
  const locked = async (transaction: Database) => {
    const head = await transaction
      .updateTable('kt_head')
      .set((row) => ({ position: row('position', '+', positions) }))
      .returningAll()
      .executeTakeFirstOrThrow();
    return body(transaction, head);
  };
  return onceUnlocked(() => db.transaction().execute(locked));
}

export async function setHead(db: Database, values: Partial<Head>): Promise<void> {
  await db.updateTable('kt_head').set(values).execute();
}

/** The first positions of the learners who were regraded or erased since `after`. */
export async function rewrittenSince(db: Database, after: number): Promise<Set<number>> {
  const rewrites = await db
    .selectFrom('kt_rewrites')
    .select('origin')
    .where('position', '>', after)
    .execute();
  return new Set(rewrites.map(({ origin }) => origin));
}
