import { InputError, isInputError, type Place } from '@knowtrace/core';
import { type Input, inputsAt } from './input/inputs.js';
import type { ReadOptions } from './options.js';
import { candidateHeaders, type Header, likeliestHeader } from './table/header.js';
import { openTables } from './table/open.js';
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

/** Streams the wanted cells of a file's rows. Of a workbook, only the first sheet is read. */
export async function eachRecord(
  input: Input,
  options: RecordOptions,
  begin: (header: Header, columns: number[]) => (cells: string[], line: number) => void,
): Promise<void> {
  const { required, optional = [] } = options;
  let file: string | undefined;
  for await (const table of openTables(input, options)) {
    file ??= table.file;
    if (table.file !== file) return;
    const header =
      [...candidateHeaders(table)].find((candidate) => candidate.has(...required)) ??
      likeliestHeader(table, required);
    const needed = required.map((name) => header.require(name));
    const columns = [...needed, ...optional.map((name) => header.pick(name))];
    const visit = begin(header, columns);
    await header.each(1 + Math.max(...needed), (row) => {
      try {
        visit(
          columns.map((column) => (column < 0 ? '' : row.text(column))),
          row.line,
        );
      } catch (error) {
        throw isInputError(error) ? new InputError(error.message, header.place(row)) : error;
      }
    });
  }
}

async function recordsOf(input: Input, options: RecordOptions): Promise<TextRecord[]> {
  const names = [...options.required, ...(options.optional ?? [])];
  const records: TextRecord[] = [];
  await eachRecord(input, options, (header, columns) => {
    const numbers = new NumberReader(
      header,
      columns.filter((column) => column >= 0),
      options.decimal,
    );
    return (cells, line) => {
      const values = Object.fromEntries(names.map((name, i) => [name, cells[i]]));
      records.push(new TextRecord(header.table.file, line, values, numbers));
    };
  });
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
