import { range, sortByTime } from '@knowtrace/core';
import { chunksOf } from '../batch.js';
import { readHead } from '../store/head.js';
import { indexedAnswers, pendingAnswers } from '../store/pending.js';
import type { AnswerRow, Database } from '../store/tables.js';
import { type StoredAnswer, storedAnswer } from './stored.js';

const ROWS_AT_ONCE = 5000;

/** Takes one learner's rows from the order of commits to the order that a log gives them. */
export function inLearnerOrder<Row extends Pick<AnswerRow, 'time'>>(rows: readonly Row[]): Row[] {
  const numbers = range(rows.length);
  sortByTime(
    numbers,
    Float64Array.from(rows, ({ time }) => time ?? Number.NaN),
  );
  return Array.from(numbers, (number) => rows[number]);
}

export interface Span {
  readonly after?: number;
  readonly upTo: number;
}

/** Rows in the order of commits, some at a time, so that no query holds the database for long. */
export async function* readRows(
  db: Database,
  { after = 0, upTo }: Span,
): AsyncGenerator<AnswerRow[]> {
  const query = db.selectFrom('kt_answers').selectAll().where('position', '<=', upTo);
  for (let last = after; last < upTo; ) {
    const rows = await query
      .where('position', '>', last)
      .orderBy('position')
      .limit(ROWS_AT_ONCE)
      .execute();
    yield rows;
    last = rows.length < ROWS_AT_ONCE ? upTo : rows[rows.length - 1].position;
  }
}

/** The position and time of a learner's answers, in the order of commits. */
function listOf(db: Database, learner: string) {
  const [indexed, pending] = [indexedAnswers(db), pendingAnswers(db)].map((answers) =>
    answers.select(['position', 'time']).where('learner', '=', learner),
  );
  return indexed.unionAll(pending).orderBy('position').execute();
}

async function* rowsAt(db: Database, positions: readonly number[]): AsyncGenerator<AnswerRow[]> {
  const query = db.selectFrom('kt_answers').selectAll().orderBy('position');
  for (const some of chunksOf(positions, ROWS_AT_ONCE)) {
    yield await query.where('position', 'in', some).execute();
  }
}

/** As `readRows`, for one learner. */
export async function* readRowsOf(db: Database, learner: string, upTo: number) {
  const positions = (await listOf(db, learner)).map(({ position }) => position);
  yield* rowsAt(
    db,
    positions.filter((position) => position <= upTo),
  );
}

export interface Page {
  readonly offset?: number;
  readonly limit?: number;
}

export async function readAnswerPage(
  db: Database,
  learner: string,
  { offset = 0, limit = 1000 }: Page,
): Promise<{ answers: StoredAnswer[]; total: number }> {
  const all = inLearnerOrder(await listOf(db, learner));
  const positions = all.slice(offset, offset + limit).map(({ position }) => position);
  const { time_kind } = await readHead(db);
  const found = new Map<number, StoredAnswer>();
  for await (const rows of rowsAt(db, positions)) {
    for (const row of rows) found.set(row.position, storedAnswer(row, time_kind));
  }
  return { answers: positions.flatMap((position) => found.get(position) ?? []), total: all.length };
}
