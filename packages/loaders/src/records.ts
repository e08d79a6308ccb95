import { InputError, type Place } from '@knowtrace/core';
import { type Input, inputsAt } from './input/inputs.js';
import type { ReadOptions } from './options.js';
import { candidateHeaders, likeliestHeader } from './table/header.js';
import { openTables } from './table/open.js';
import type { Table } from './table/table.js';
import { NumberReader } from './values/numbers.js';
import { quoted } from './values/words.js';

export interface RecordOptions extends ReadOptions {
  readonly required: readonly string[];
  readonly optional?: readonly string[];
}

/** One row of a small table. */
export class TextRecord {
  constructor(
    readonly file: string,
    readonly line: number,
    /** The text under each name that was asked for; '' where the cell or the column is missing. */
    readonly values: Readonly<Record<string, string>>,
    private readonly numbers: NumberReader,
  ) {}

  place(column?: string): Place {
    return { file: this.file, line: this.line, column };
  }

  /** The cell as a number, or nothing where it is missing. `85%` is 0.85. */
  number(column: string): number | undefined {
    const value = this.numbers.parse(this.values[column], this.place(column));
    return Number.isNaN(value) ? undefined : value / (this.numbers.outOf || 1);
  }

  /** 1, true or yes; 0, false or no; or nothing where the cell is missing. */
  truth(column: string): boolean | undefined {
    const value = this.number(column);
    if (value === undefined) return undefined;
    if (value === 0 || value === 1) return value === 1;
    throw new InputError(`${quoted(this.values[column])} is neither 1 nor 0.`, this.place(column));
  }
}

async function addRecords(table: Table, options: RecordOptions, records: TextRecord[]) {
  const { required, optional = [] } = options;
  const header =
    [...candidateHeaders(table)].find((candidate) => candidate.has(...required)) ??
    likeliestHeader(table, required);
  const needed = required.map((name) => header.require(name));
  const columns = [...needed, ...optional.map((name) => header.pick(name))];
  const names = [...required, ...optional];
  const numbers = new NumberReader(
    header,
    columns.filter((c) => c >= 0),
    options.decimal,
  );
  await header.each(1 + Math.max(...needed), (row) => {
    const values = columns.map((column, i) => [names[i], column < 0 ? '' : row.text(column)]);
    records.push(new TextRecord(table.file, row.line, Object.fromEntries(values), numbers));
  });
}

export async function recordsOf(input: Input, options: RecordOptions): Promise<TextRecord[]> {
  const records: TextRecord[] = [];
  let first: string | undefined;
  for await (const table of openTables(input, options)) {
    // Of a workbook, only the first sheet is read.
    first ??= table.file;
    if (table.file === first) await addRecords(table, options, records);
  }
  return records;
}

/** Reads a small table, such as labels or a catalogue, from any container that `loadLog` reads. */
export async function readRecords(path: string, options: RecordOptions): Promise<TextRecord[]> {
  let close = () => {};
  try {
    const [input, other] = await inputsAt(path, (closeArchive) => {
      close = closeArchive;
    });
    if (other) throw new InputError('This holds several tables. Name one file.', { file: path });
    return await recordsOf(input, options);
  } finally {
    close();
  }
}
