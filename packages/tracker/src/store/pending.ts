import { sql } from 'kysely';
import { setHead } from './head.js';
import type { Database, Head } from './tables.js';

// Each answer falls on another page of both indexes, and a commit writes whole pages. So in SQLite
// the newest answers may be pending: durable, but in no index until thousands enter them together.
// They are the rows from `kt_head.pending_from` on. A search by id or learner must cover both kinds.

/** SQLite uses a partial index only where a query has its condition as written. */
export const IS_INDEXED = sql<boolean>`indexed = 1`;

export const indexedAnswers = (db: Database) => db.selectFrom('kt_answers').where(IS_INDEXED);

export const pendingAnswers = (db: Database) =>
  db.selectFrom('kt_answers').where(sql<boolean>`position >= (select pending_from from kt_head)`);

/** Within a change: after this, `indexedAnswers` are all answers. */
export async function indexPending(db: Database, { pending_from }: Head): Promise<void> {
  if (pending_from === null) return;
  await db
    .updateTable('kt_answers')
    .set({ indexed: 1 })
    .where('position', '>=', pending_from)
    .execute();
  await setHead(db, { pending_from: null });
}

/** More would make reads slow, which scan them, and the pause long in which they are indexed. */
const MOST_PENDING = 8192;
/** Under a light load, this keeps the pending answers few. */
const LONGEST_PENDING_MS = 1000;

/** What one writer knows of the pending answers, so that it need not scan them for each new id. */
export class PendingIds {
  /** Holds the id of every pending answer up to `position`. A further id only costs a scan. */
  private readonly ids = new Set<string>();
  private position = 0;
  private indexedAt = Number.NEGATIVE_INFINITY;

  /** Begins a change that follows position `before`, and tells whether its answers may be pending. */
  async begin(db: Database, head: Head, before: number): Promise<boolean> {
    const now = performance.now();
    const isFull = head.position - (head.pending_from ?? before) > MOST_PENDING;
    if (isFull || now - this.indexedAt > LONGEST_PENDING_MS) {
      this.indexedAt = now;
      return false;
    }
    // What lies before the first pending answer has been indexed, here or by another process.
    if (head.pending_from === null || head.pending_from > this.position) this.ids.clear();
    if (head.pending_from !== null && this.position !== before) {
      // Another process has written. The position goes back only when a backup has been restored.
      const after = this.position < before ? this.position : 0;
      const from = Math.max(after + 1, head.pending_from);
      const rows = db.selectFrom('kt_answers').select('id').where('position', '>=', from);
      for (const { id } of await rows.execute()) this.ids.add(id);
    }
    return true;
  }

  mayHold(id: string): boolean {
    return this.ids.has(id);
  }

  /** Only after the commit, as the positions of a failed one are handed out again. */
  committed(position: number, pending: readonly { id: string }[]): void {
    this.position = position;
    for (const { id } of pending) this.ids.add(id);
  }
}
