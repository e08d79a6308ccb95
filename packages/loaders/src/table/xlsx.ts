import { InputError, sum } from '@knowtrace/core';
import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { checkWholeSize, readWhole, rethrowDamaged } from '../input/bytes.js';
import type { Input } from '../input/inputs.js';
import { openZip, type Part } from '../input/zip.js';
import { LIMITS } from '../limits.js';
import { DAY_MS } from '../values/dates.js';
import { BlockBuilder, cellText } from './block-builder.js';
import { type Table, tableOf } from './table.js';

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

async function checkWorkbook(parts: readonly Part[], file: string): Promise<void> {
  if (!parts.some((part) => part.file.endsWith('/workbook.xml'))) {
    const remedy =
      'Save a spreadsheet as xlsx or CSV; give an archive as a file that ends in .zip.';
    throw new InputError(`This is not an xlsx workbook. ${remedy}`, { file });
  }
  checkWholeSize(file, sum(parts.map(({ size }) => size)));
  for (const part of parts) await checkExtent(part, file);
}

/** The library trusts sizes in the archive that were never checked, so it gets one of checked parts alone. */
async function repacked(parts: readonly Part[], file: string): Promise<Buffer> {
  const contents: Record<string, Uint8Array> = {};
  for (const part of parts)
    contents[part.file.slice(file.length + 1)] = await readWhole(part.open(), part.file);
  const { buffer, byteOffset, length } = zipSync(contents, { level: 0 });
  return Buffer.from(buffer, byteOffset, length);
}

/** The library knows a date's format by its separate parts, so it must be told of one like yyyymmdd. */
async function joinedDateFormat(parts: readonly Part[]): Promise<string | undefined> {
  const styles = parts.find(({ file }) => file.endsWith('/styles.xml'));
  const xml = styles && (await readWhole(styles.open(), styles.file)).toString();
  return xml?.match(/formatCode="([^"]{0,40}(?:yymm|mmyy|ddyy|ddT)[^"]{0,40})"/i)?.[1];
}

/** A duration is held as a time just after day zero, which is one of these. */
const DAY_ZEROS = [Date.UTC(1899, 11, 30), Date.UTC(1904, 0, 1)];
const LONGEST_DURATION_MS = 365 * DAY_MS;

function text(cell: unknown): string {
  if (!(cell instanceof Date)) return cellText(cell);
  // A date is a fraction of days, which the library rounds down: 10:00 may come as 09:59:59.999.
  const ms = cell.getTime();
  const date = new Date((ms + 1) % 1000 === 0 ? ms + 1 : ms);
  const duration = DAY_ZEROS.map((zero) => date.getTime() - zero).find(
    (since) => since >= 0 && since < LONGEST_DURATION_MS,
  );
  if (duration === undefined) return cellText(date);
  return `${Math.floor(duration / 3_600_000)}${date.toISOString().slice(-11, -1)}`;
}

export async function* xlsxTables(
  file: string,
  bytes: Buffer,
  only?: string,
): AsyncGenerator<Table> {
  const { parts } = await openZip(bytes, file, (name) => /\.(xml|rels)$/i.test(name));
  await checkWorkbook(parts, file);
  const dateFormat = await joinedDateFormat(parts);
  const sheets = await readWorkbook(await repacked(parts, file), { dateFormat }).catch((error) =>
    rethrowDamaged(error, file, 'xlsx'),
  );
  const chosen = sheets.filter(({ sheet, data }) => (only ? sheet === only : data.length > 0));
  if (chosen.length === 0) {
    const names = sheets.map(({ sheet }) => sheet).join(', ');
    const fault = only ? `There is no sheet "${only}"` : 'Every sheet is empty';
    throw new InputError(`${fault}. The sheets are: ${names}.`, { file });
  }
  for (const { sheet, data } of chosen) {
    const block = new BlockBuilder();
    for (const [index, cells] of data.entries()) {
      block.row(cells.length, index + 1);
      for (const [column, cell] of cells.entries()) block.cell(column, text(cell));
    }
    const name = sheets.length > 1 ? `${file} (sheet ${sheet})` : file;
    yield await tableOf(name, [block.finish()].values());
  }
}
