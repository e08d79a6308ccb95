import { joinConcepts } from '@knowtrace/core';
import { TextBuffer } from '../text-buffer.js';
import { dateText, MINUTE_MS } from '../values/date-text.js';
import type { Block } from './row.js';

export function isObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return !(Array.isArray(value) || value instanceof Date || value instanceof Uint8Array);
}

/** A typed value as the text that a CSV file would hold. A list is joined as concepts are. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) {
    const ms = value.getTime();
    // Zero seconds are left out, as a typed time does not tell whether seconds were recorded.
    return Number.isNaN(ms) ? 'Invalid Date' : dateText(ms, ms % MINUTE_MS ? 1 : MINUTE_MS);
  }
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  // xAPI names the members of a list by their `id`.
  const member = (one: unknown) => (isObject(one) ? one.id : one);
  const members = (Array.isArray(value) ? value : [value]).map(member);
  return joinConcepts(
    members.map((one) => (Array.isArray(one) ? '' : cellText(isObject(one) ? '' : one))),
  );
}

/** Makes a block of rows that come as values. */
export class BlockBuilder {
  private readonly text: TextBuffer;
  private bounds: Int32Array;
  private used = 0;
  /** Where the cells of the newest row are in `bounds`. */
  private first = 0;

  /** The cells that `span` names lie in `source`. */
  constructor(expectedCells = 64, source: Uint8Array = new Uint8Array(0)) {
    this.bounds = new Int32Array(3 * expectedCells);
    this.text = new TextBuffer(source.length || 12 * expectedCells);
    this.text.append(source);
  }

  /** Starts a row of empty cells. */
  row(count: number, line: number): void {
    const at = this.used;
    this.first = at + 2;
    this.used = this.first + 2 * count;
    if (this.used > this.bounds.length) {
      const larger = new Int32Array(4 * this.used);
      larger.set(this.bounds);
      this.bounds = larger;
    }
    this.bounds[at] = count;
    this.bounds[at + 1] = line;
  }

  /** Takes the newest row back. */
  dropRow(): void {
    this.bounds.fill(0, this.first, this.used);
    this.used = this.first - 2;
  }

  span(column: number, start: number, end: number): void {
    this.bounds[this.first + 2 * column] = start;
    this.bounds[this.first + 2 * column + 1] = end;
  }

  cell(column: number, value: unknown): void {
    const { text } = this;
    const start = text.length;
    if (typeof value === 'number' && !Number.isNaN(value)) text.number(value);
    else if (value instanceof Uint8Array) text.append(value);
    else text.text(cellText(value));
    this.span(column, start, text.length);
  }

  finish(): Block {
    return { bytes: this.text.take(), bounds: this.bounds.subarray(0, this.used) };
  }
}

/** A block of one row. */
export function blockOf(cells: readonly unknown[], line: number): Block {
  const block = new BlockBuilder();
  block.row(cells.length, line);
  for (const [column, value] of cells.entries()) block.cell(column, value);
  return block.finish();
}
