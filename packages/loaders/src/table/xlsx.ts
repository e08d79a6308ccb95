import { InputError, sum } from '@knowtrace/core';
import readWorkbook from 'read-excel-file/node';
import { checkWholeSize, rethrowDamaged } from '../input/bytes.js';
import type { Input } from '../input/inputs.js';
import { openZip } from '../input/zip.js';
import { LIMITS } from '../limits.js';
import { cellText } from './objects.js';
import { batchOf, type Table, tableOf } from './table.js';

/** The library fills the whole rectangle up to the farthest cell, however empty it is. */
async function checkExtent(sheet: Input, file: string): Promise<void> {
  let [rows, columns, overlap] = [0, 1, ''];
  for await (const chunk of sheet.open()) {
    const text = overlap + chunk.toString('latin1');
    for (const [, letters, row] of text.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
      let column = 0;
      for (let i = 0; i < letters.length; i++) column = column * 26 + letters.charCodeAt(i) - 64;
      columns = Math.max(columns, column);
      rows = Math.max(rows, Number(row));
    }
    overlap = text.slice(-32);
  }
  if (rows * columns <= LIMITS.sheetCells) return;
  throw new InputError(
    `A sheet spans ${rows} rows and ${columns} columns, and the limit is ${LIMITS.sheetCells} cells. Remove stray cells, or save it as CSV.`,
    { file },
  );
}

async function checkWorkbook(bytes: Buffer, file: string): Promise<void> {
  const { parts } = await openZip(bytes, file, () => true);
  if (!parts.some((part) => part.file.endsWith('/workbook.xml'))) {
    const remedy =
      'Save a spreadsheet as xlsx or CSV; give an archive as a file that ends in .zip.';
    throw new InputError(`This is not an xlsx workbook. ${remedy}`, { file });
  }
  checkWholeSize(file, sum(parts.map(({ size }) => size)));
  for (const part of parts) await checkExtent(part, file);
}

function text(cell: unknown): string {
  if (!(cell instanceof Date)) return cellText(cell);
  // A date is a fraction of days, which the library rounds down: 10:00 may come as 09:59:59.999.
  const ms = cell.getTime();
  const date = new Date((ms + 1) % 1000 === 0 ? ms + 1 : ms);
  // Excel holds a duration as a time on its day zero.
  return date.getUTCFullYear() < 1900 ? date.toISOString().slice(-13, -1) : cellText(date);
}

export async function* xlsxTables(
  file: string,
  bytes: Buffer,
  only?: string,
): AsyncGenerator<Table> {
  await checkWorkbook(bytes, file);
  const sheets = await readWorkbook(bytes).catch((error) => rethrowDamaged(error, file, 'xlsx'));
  const chosen = sheets.filter(({ sheet, data }) => (only ? sheet === only : data.length > 0));
  if (chosen.length === 0) {
    const names = sheets.map(({ sheet }) => sheet).join(', ');
    const fault = only ? `There is no sheet "${only}"` : 'Every sheet is empty';
    throw new InputError(`${fault}. The sheets are: ${names}.`, { file });
  }
  for (const { sheet, data } of chosen) {
    function* rows() {
      for (const [index, cells] of data.entries()) yield [cells.map(text), index + 1] as const;
    }
    const name = sheets.length > 1 ? `${file} (sheet ${sheet})` : file;
    yield await tableOf(name, [batchOf(rows())].values());
  }
}
