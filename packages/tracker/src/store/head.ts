import type { Database, Head } from './tables.js';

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
  return db.transaction().execute(async (transaction) => {
    const head = await transaction
      .updateTable('kt_head')
      .set((row) => ({ position: row('position', '+', positions) }))
      .returningAll()
      .executeTakeFirstOrThrow();
    return body(transaction, head);
  });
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
