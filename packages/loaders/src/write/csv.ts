import { guard } from '../table/formula-guard.js';

/** NaN and `undefined` are written as empty cells. */
export type Cell = string | number | boolean | undefined;

/** Besides what CSV needs, this covers the edges that the reader would trim. */
const NEEDS_QUOTES = /[",;\t\r\n]|^[\s\p{Cc}]|[\s\p{Cc}]$/u;

export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return cell === undefined || Number.isNaN(cell) ? '' : String(cell);
  const text = guard(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of CSV with its line end. No text in it runs as a formula in a spreadsheet. */
export function csvLine(cells: readonly Cell[], delimiter = ','): string {
  return `${cells.map(csvCell).join(delimiter)}\n`;
}
