import { sql } from 'kysely';
import type * as z from 'zod';
import { NotFoundError, UnavailableError } from '../errors.js';
import { change, readHead, setHead } from '../store/head.js';
import { IS_INDEXED, indexedAnswers, indexPending } from '../store/pending.js';
import type { Database, Store } from '../store/tables.js';
import { checkScore, type scoreSchema } from './input.js';
import { type StoredAnswer, storedAnswer } from './stored.js';

/** Tells every server that what it has cached of this learner no longer holds. */
async function noteRewrite(db: Database, learner: string, position: number): Promise<void> {
  const origin = indexedAnswers(db)
    .select((row) => [row.lit(position).as('position'), row.ref('position').as('origin')])
    .where('learner', '=', learner)
    .orderBy('kt_answers.position')
    .limit(1);
  await db.insertInto('kt_rewrites').columns(['position', 'origin']).expression(origin).execute();
}

export function regrade(
  db: Database,
  id: string,
  { score, max_score }: z.output<typeof scoreSchema>,
): Promise<StoredAnswer> {
  return change(db, 1, async (transaction, head) => {
    await indexPending(transaction, head);
    const row = await indexedAnswers(transaction)
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!row) throw new NotFoundError(`No answer has the id "${id}".`);
    const changes = {
      score,
      max_score: max_score ?? row.max_score,
      posted_score: row.posted_score ?? row.score,
      posted_max_score: row.posted_max_score ?? row.max_score,
    };
    checkScore(score, changes.max_score);
    await transaction
      .updateTable('kt_answers')
      .set(changes)
      .where('position', '=', row.position)
      .execute();
    await noteRewrite(transaction, row.learner, head.position);
    return storedAnswer({ ...row, ...changes }, head.time_kind);
  });
}

/** Gives the number of answers that each learner had. `purge` must follow. */
export function deleteLearners(db: Database, learners: readonly string[]): Promise<number[]> {
  return change(db, learners.length, async (transaction, head) => {
    await indexPending(transaction, head);
    const counts: number[] = [];
    for (const [i, learner] of learners.entries()) {
      await noteRewrite(transaction, learner, head.position - i);
      const { numDeletedRows } = await transaction
        .deleteFrom('kt_answers')
        .where(IS_INDEXED)
        .where('learner', '=', learner)
        .executeTakeFirstOrThrow();
      counts.push(Number(numDeletedRows));
    }
    if (counts.some((count) => count > 0)) {
      const timed = await transaction
        .selectFrom('kt_answers')
        .select('position')
        .where('time', 'is not', null)
        .limit(1)
        .executeTakeFirst();
      await setHead(transaction, { erased_at: head.position, ...(!timed && { time_kind: null }) });
    }
    return counts;
  });
}

/**
 * Clears what deleted rows leave behind. SQLite's `secure_delete` misses the copies that stay in a
 * page's free space when rows move, so the file is written afresh and its write-ahead log emptied.
 * PostgreSQL's statistics hold the commonest learners' ids, so they are gathered again.
 */
export async function purge({ kind, db }: Store): Promise<void> {
  const { erased_at, purged_at } = await readHead(db);
  if (purged_at >= erased_at) return;
  if (kind === 'postgres') {
    await sql`vacuum (analyze) kt_answers`.execute(db);
  } else {
    await sql`vacuum`.execute(db);
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
    if (rows[0].busy) {
      throw new UnavailableError(
        'The answers are deleted, but another program reads the database, so their traces are still on disk. Erase again.',
      );
    }
  }
  await change(db, 0, (transaction) => setHead(transaction, { purged_at: erased_at }));
}
