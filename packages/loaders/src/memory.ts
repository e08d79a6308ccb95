import type { Log } from '@knowtrace/core';
import type { ColumnTable } from 'arquero';
import { explainUnrecognised, layoutsFor } from './layouts/recognise.js';
import { type Loaded, Loading } from './loading.js';
import type { LoadOptions } from './options.js';
import { inGroups, objectTables } from './table/objects.js';
import type { Cell } from './write/csv.js';
import { logRows } from './write/log-rows.js';

/** Reads an array of objects, or an arquero table, as `loadLog` reads a file. */
export async function logFromObjects(
  rows: Iterable<object>,
  options: LoadOptions = {},
): Promise<Loaded> {
  const loading = new Loading(options);
  const name = 'the given rows';
  for await (const table of objectTables(name, inGroups(name, rows))) {
    if (!(await loading.read(table, layoutsFor(options)))) explainUnrecognised(table, options);
  }
  return loading.finish();
}

const present = (cell: Cell) => (cell === undefined || Number.isNaN(cell) ? null : cell);

/** The own table as one object for each answer. A missing number is `null`. */
export function logToObjects(log: Log): Record<string, string | number | boolean | null>[] {
  const { header, rows } = logRows(log);
  return Array.from(rows, (cells) =>
    Object.fromEntries(header.map((name, c) => [name, present(cells[c])])),
  );
}

/** The own table as an arquero table, for joins and roll-ups. */
export async function logToArquero(log: Log): Promise<ColumnTable> {
  const { table } = await import('arquero');
  const { header, rows } = logRows(log);
  const columns = header.map((): unknown[] => []);
  for (const cells of rows)
    for (const [c, column] of columns.entries()) column.push(present(cells[c]));
  return table(new Map(header.map((name, c) => [name, columns[c]])), header);
}
