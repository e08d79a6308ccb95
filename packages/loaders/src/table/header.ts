import { InputError, type Place } from '@knowtrace/core';
import { LIMITS } from '../limits.js';
import type { Row } from './row.js';
import type { Table } from './table.js';

/** A load may hold a million small files, and each is tried against every layout's names. */
const knownKeys = new Map<string, string>();

/** `Max Score`, `max_score` and `maxScore` are one name. */
export function nameKey(name: string): string {
  let key = knownKeys.get(name);
  if (key === undefined) {
    key =
      name
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, '') || name.trim();
    if (knownKeys.size > 2000) knownKeys.clear();
    if (name.length < 100) knownKeys.set(name, key);
  }
  return key;
}

/** A row of a table's head, taken as the column names. */
export class Header {
  readonly names: readonly string[];
  readonly line: number;
  readonly keys: readonly string[];

  constructor(
    readonly table: Table,
    readonly index: number,
    ignored: readonly string[] = [],
  ) {
    const row = table.head[index];
    this.line = row.line;
    if (row.count > LIMITS.columns)
      this.fail(`A table may have ${LIMITS.columns} columns at most.`);
    this.names = row.texts().map((name) => name.trim());
    const ignoredKeys = new Set(ignored.map(nameKey));
    this.keys = this.names.map(nameKey).map((key) => (ignoredKeys.has(key) ? '' : key));
  }

  /** The column with the first of these names that is there, or -1. */
  find(...names: readonly string[]): number {
    for (const name of names) {
      const column = name === '' ? -1 : this.keys.indexOf(nameKey(name));
      if (column >= 0) return column;
    }
    return -1;
  }

  has(...names: readonly string[]): boolean {
    return names.every((name) => this.find(name) >= 0);
  }

  /** As `find`, for a column that will be read: two of one name would be a guess. */
  pick(...names: readonly string[]): number {
    const column = this.find(...names);
    if (column < 0 || this.keys.lastIndexOf(this.keys[column]) === column) return column;
    const exact = this.names.filter((name) => name === names[0]);
    if (exact.length === 1) return this.names.indexOf(names[0]);
    return this.fail(`Two columns are called "${this.names[column]}". Rename or remove one.`);
  }

  require(name: string): number {
    const column = this.pick(name);
    return column >= 0 ? column : this.fail(`There is no column "${name}". ${this.found()}`);
  }

  /** The rows of the head that follow the header. */
  sample(): Row[] {
    return this.table.head.slice(this.index + 1);
  }

  found(): string {
    const names = this.names.filter(Boolean).map((name) => name.slice(0, 60));
    const more = names.length > 60 ? ` and ${names.length - 60} more` : '';
    return `The columns are: ${names.slice(0, 60).join(', ')}${more}.`;
  }

  /** Files that were joined end to end repeat their header. */
  isRepeatedIn(row: Row): boolean {
    return this.names.every((name, column) => row.text(column).trim() === name);
  }

  place(row: { line: number }, column?: number): Place {
    const name = column === undefined ? undefined : this.names[column];
    return { file: this.table.file, line: row.line, column: name };
  }

  fail(message: string): never {
    throw new InputError(message, { file: this.table.file, line: this.line });
  }

  /**
   * Visits the rows below. One with too many cells, or under `needed`, has slipped out of line.
   * One with a single cell is a remark, such as a footer.
   */
  each(needed: number, visit: (row: Row) => void, onRemark?: (row: Row) => void): Promise<void> {
    const width = this.names.length;

    return this.table.each(this.index + 1, (row) => {
      if (row.count === 1 && onRemark) return onRemark(row);
      if (row.count < needed || !row.isEmptyFrom(width)) {
        const remedy =
          row.count < needed
            ? 'Complete or remove it; the file may be cut short.'
            : `Put quotes around a value that holds "${this.table.delimiter}".`;
        const message = `This row has ${row.count} cells and the header has ${width}. ${remedy}`;
        throw new InputError(message, this.place(row));
      }
      visit(row);
    });
  }
}

/** Titles and export details may stand above the header, so each of the first rows is a candidate. */
export function* candidateHeaders(table: Table, ignored?: readonly string[]): Generator<Header> {
  for (let i = 0; i < Math.min(table.head.length, 30); i++) yield new Header(table, i, ignored);
}

/** For an error message: the first row that has most of these names, or else most cells. */
export function likeliestHeader(table: Table, names: readonly string[]): Header {
  const { file, head } = table;
  if (head.length === 0) throw new InputError('This file is empty. Export it again.', { file });
  const rank = (header: Header) =>
    names.filter((name) => header.has(name)).length * LIMITS.cellsInRow +
    header.names.filter(Boolean).length;
  const ranked = Array.from(candidateHeaders(table), (header) => ({ header, rank: rank(header) }));
  return ranked.sort((a, b) => b.rank - a.rank)[0].header;
}
