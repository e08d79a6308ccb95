import type { Columns, Question, TextColumn } from './log.js';

export type NumberColumn = Int32Array | Float32Array | Float64Array;

export function mapValues<K extends string, A, B>(
  record: Readonly<Partial<Record<K, A>>>,
  change: (value: A, key: K) => B,
): Record<K, B> {
  const entries = Object.entries(record) as [K, A][];
  return Object.fromEntries(entries.map(([key, value]) => [key, change(value, key)])) as Record<
    K,
    B
  >;
}

/** Applies one change to every array that has an entry for each answer. */
export function mapColumns(
  columns: Columns,
  change: <T extends NumberColumn>(column: T) => T,
): Columns {
  return {
    questions: columns.questions,
    question: change(columns.question),
    grade: change(columns.grade),
    ...(columns.maxScore && { maxScore: change(columns.maxScore) }),
    ...(columns.time && { time: change(columns.time), timeKind: columns.timeKind }),
    behaviour: mapValues(columns.behaviour, (column: Float32Array) => change(column)),
    extra: mapValues(columns.extra, ({ values, index }: TextColumn) => ({
      values,
      index: change(index),
    })),
  };
}

/** A zeroed column of the same type. */
function columnLike<T extends NumberColumn>(column: T, length: number): T {
  return new (column.constructor as new (length: number) => T)(length);
}

export function gather<T extends NumberColumn>(column: T, rows: Int32Array): T {
  const taken = columnLike(column, rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = column[rows[i]];
  return taken;
}

/** Renumbers `index` in place by first appearance, and returns the values that it still uses. */
function compact<T>(values: readonly T[], index: Int32Array): T[] {
  const renumbered = new Int32Array(values.length).fill(-1);
  const used: T[] = [];
  for (let row = 0; row < index.length; row++) {
    const old = index[row];
    if (renumbered[old] < 0) renumbered[old] = used.push(values[old]) - 1;
    index[row] = renumbered[old];
  }
  return used;
}

/** Drops the names that no row uses, so that a part of a log tells nothing of the rest. */
export function dropUnusedNames(owned: Columns): Columns {
  return {
    ...owned,
    questions: compact<Question>(owned.questions, owned.question),
    extra: mapValues(owned.extra, ({ values, index }: TextColumn) => ({
      values: compact(values, index),
      index,
    })),
  };
}

/** The given rows, in the given order. */
export function takeRows(columns: Columns, rows: Int32Array): Columns {
  return dropUnusedNames(mapColumns(columns, (column) => gather(column, rows)));
}
