import { type CompiledQuery, type Insertable, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { chunksOf } from '../batch.js';
import type { AnswerRow, Database } from '../store/tables.js';

/** Keeps a statement's parameters under both databases' limits. */
export const ROWS_AT_ONCE = 500;

type Column = keyof AnswerRow;

/** Compiling an insertion costs as much as running it. */
const compiled = new LRUCache<string, CompiledQuery>({ max: 128 });

function insertion(db: Database, columns: readonly Column[], count: number): CompiledQuery {
  const placeholder = sql`${0}`.compile(db).sql;
  const key = `${placeholder} ${count} ${columns}`;
  let query = compiled.get(key);
  if (!query) {
    const blank = Object.fromEntries(columns.map((column) => [column, 0]));
    const rows = new Array<Insertable<AnswerRow>>(count).fill(blank as unknown as AnswerRow);
    query = db.insertInto('kt_answers').values(rows).compile();
    compiled.set(key, query);
  }
  return query;
}

/** Handing over a null is as slow as any value, so columns that no row fills are left out. */
export async function insertAnswers(db: Database, rows: readonly AnswerRow[]): Promise<void> {
  for (const some of chunksOf(rows, ROWS_AT_ONCE)) {
    const all = Object.keys(some[0]) as Column[];
    const columns = all.filter((column) => some.some((row) => row[column] !== null));
    const parameters: unknown[] = [];
    for (const row of some) for (const column of columns) parameters.push(row[column]);
    await db.executeQuery({ ...insertion(db, columns, some.length), parameters });
  }
}
