import { randomBytes } from 'node:crypto';
import { BEHAVIOUR_COLUMNS, InputError, sum } from '@knowtrace/core';
import { chunksOf } from '../batch.js';
import { ConflictError } from '../errors.js';
import { change, setHead } from '../store/head.js';
import { indexedAnswers, indexPending, type PendingIds, pendingAnswers } from '../store/pending.js';
import type { AnswerRow, Content, Database, Head } from '../store/tables.js';
import type { Checked } from './input.js';
import { insertAnswers, ROWS_AT_ONCE } from './insert.js';

export interface Receipt {
  /** Answers that were new. */
  readonly accepted: number;
  /** Answers that were already stored under their id. */
  readonly duplicates: number;
  /** Each answer's id, made up where it had none. */
  readonly ids: string[];
}

/** Made-up ids share a prefix and count up, so they lie together in the index. */
const ID_PREFIX = randomBytes(9).toString('base64url');

/** Pending answers are scanned only for ids that `mayBePending`. */
export async function findByIds(
  db: Database,
  answers: readonly Checked[],
  mayBePending: (id: string) => boolean,
): Promise<Map<string, AnswerRow>> {
  const found = new Map<string, AnswerRow>();
  const ids = answers.map(({ id }) => id).filter((id) => id !== undefined);
  for (const some of chunksOf(ids, ROWS_AT_ONCE)) {
    let query = indexedAnswers(db).selectAll().where('id', 'in', some);
    const doubtful = some.filter(mayBePending);
    if (doubtful.length > 0) {
      query = query.unionAll(pendingAnswers(db).selectAll().where('id', 'in', doubtful));
    }
    for (const row of await query.execute()) found.set(row.id, row);
  }
  return found;
}

/** A log holds behaviour in 32 bits, and an answer that has been through one is still the same. */
function comparable(content: Content, column: keyof Content): Content[keyof Content] {
  const value = content[column];
  const rounds = (BEHAVIOUR_COLUMNS as readonly string[]).includes(column);
  return rounds && typeof value === 'number' ? Math.fround(value) : value;
}

/** Throws unless `content` repeats the stored answer, as it is or as it was before a regrade. */
export function checkRepeat(id: string, content: Content, stored: AnswerRow): void {
  const asPosted =
    content.score === stored.posted_score && content.max_score === stored.posted_max_score;
  const held = asPosted
    ? { ...stored, score: content.score, max_score: content.max_score }
    : stored;
  const differs = (Object.keys(content) as (keyof Content)[]).find(
    (column) => comparable(content, column) !== comparable(held, column),
  );
  if (!differs) return;
  throw new ConflictError(
    `The id "${id}" belongs to an answer with another ${differs}. Give each answer its own id; a score is changed by a regrade.`,
  );
}

export function checkTimeKind(given: Checked['timeKind'], stored: Head['time_kind']): void {
  if (!given || !stored || given === stored) return;
  throw new InputError(
    `A time is a ${given}, and the other answers have ${stored}s. Use one kind.`,
  );
}

/**
 * Stores several requests in one commit. Each is stored whole, or gets an error and is left out.
 * Without `pending`, the answers are indexed at once.
 */
export async function appendAll(
  db: Database,
  requests: readonly (readonly Checked[])[],
  pending?: PendingIds,
): Promise<(Receipt | Error)[]> {
  const count = sum(requests.map(({ length }) => length));
  const done = await change(db, count, async (transaction, head) => {
    const before = head.position - count;
    const deferring = (await pending?.begin(transaction, head, before)) ? pending : undefined;
    if (!deferring) await indexPending(transaction, head);
    const known = await findByIds(transaction, requests.flat(), (id) => !!deferring?.mayHold(id));
    const rows: AnswerRow[] = [];
    let timeKind = head.time_kind;

    const admit = ({ id, content, timeKind: kind }: Checked): string => {
      checkTimeKind(kind, timeKind);
      const stored = id === undefined ? undefined : known.get(id);
      if (stored) {
        checkRepeat(stored.id, content, stored);
        return stored.id;
      }
      const position = before + rows.length + 1;
      const row = {
        position,
        id: id ?? `${ID_PREFIX}.${position}`,
        ...content,
        posted_score: null,
        posted_max_score: null,
        indexed: deferring ? 0 : 1,
      };
      rows.push(row);
      known.set(row.id, row);
      timeKind ??= kind ?? null;
      return row.id;
    };

    const receipts = requests.map((answers) => {
      const [rowsBefore, kindBefore] = [rows.length, timeKind];
      try {
        const ids = answers.map(admit);
        const accepted = rows.length - rowsBefore;
        return { accepted, duplicates: ids.length - accepted, ids };
      } catch (error) {
        for (const { id } of rows.splice(rowsBefore)) known.delete(id);
        timeKind = kindBefore;
        return error as Error;
      }
    });
    await insertAnswers(transaction, rows);
    if (timeKind !== head.time_kind) await setHead(transaction, { time_kind: timeKind });
    if (deferring && head.pending_from === null) {
      await setHead(transaction, { pending_from: before + 1 });
    }
    return { receipts, position: head.position, deferred: deferring ? rows : [] };
  });
  pending?.committed(done.position, done.deferred);
  return done.receipts;
}
