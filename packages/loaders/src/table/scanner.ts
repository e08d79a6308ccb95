import { InputError } from '@knowtrace/core';
import { LIMITS } from '../limits.js';
import { isGuarded } from './formula-guard.js';
import { Row } from './row.js';

const TAB = 9;
export const LF = 10;
export const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const APOSTROPHE = 39;

/** Splits CSV (RFC 4180, with any line end) into rows. Spaces outside quotes are trimmed. */
export class Scanner {
  /** Where the first unread row starts. */
  position = 0;
  line = 1;
  private limit = 0;
  private breaks = 0;
  private readonly row = new Row();
  private readonly escapedCells: number[] = [];

  constructor(
    private readonly delimiter: number,
    private readonly file: string,
  ) {}

  /** A line end must stand just before `limit`, which spares the loops a bounds check. */
  feed(bytes: Buffer, limit: number): void {
    this.row.bytes = bytes;
    this.position = 0;
    this.limit = limit;
  }

  /** The next row, or nothing when more bytes are needed. */
  next(): Row | undefined {
    const { row, delimiter, escapedCells } = this;
    const { bytes } = row;
    let { starts, ends } = row;
    let at = this.position;
    if (at >= this.limit) return undefined;
    this.breaks = 0;
    let count = 0;
    let byte = 0;
    do {
      if (count === starts.length) ({ starts, ends } = this.widen(count));
      byte = bytes[at];
      while (byte === SPACE) byte = bytes[++at];
      let start = at;
      let closed = -1;
      if (byte <= APOSTROPHE) {
        if (byte === APOSTROPHE) escapedCells.push(count);
        if (byte === QUOTE) {
          closed = at = this.afterQuotes(at, count);
          if (at < 0) return this.wait();
          byte = bytes[at];
        }
      }
      while (byte !== delimiter && (byte > CR || (byte !== LF && byte !== CR))) byte = bytes[++at];
      let end = at++;
      while (end > start && (bytes[end - 1] === SPACE || bytes[end - 1] <= TAB)) end--;
      if (end === closed) {
        start++;
        end--;
      } else if (closed >= 0) this.keepQuotes(count);
      starts[count] = start;
      ends[count++] = end;
    } while (byte === delimiter);

    if (escapedCells.length > 0) this.unescape();
    this.position = byte === CR && bytes[at] === LF ? at + 1 : at;
    row.count = count;
    row.line = this.line;
    this.line += 1 + this.breaks;
    return row;
  }

  fail(message: string): never {
    throw new InputError(message, { file: this.file, line: this.line });
  }

  private wait(): undefined {
    this.escapedCells.length = 0;
  }

  private widen(count: number): Row {
    if (count >= LIMITS.cellsInRow) this.fail(`A row may have ${LIMITS.cellsInRow} cells at most.`);
    this.row.reserve(Math.min(count + 1, LIMITS.cellsInRow));
    return this.row;
  }

  /** The position behind the closing quote, or -1 if it is yet to come. */
  private afterQuotes(open: number, cell: number): number {
    const { limit } = this;
    const { bytes } = this.row;
    let escaped = bytes[open + 1] === APOSTROPHE;
    for (let at = open + 1; at < limit; at++) {
      const byte = bytes[at];
      if (byte > QUOTE) continue;
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) this.breaks++;
      if (byte !== QUOTE) continue;
      if (bytes[++at] !== QUOTE) {
        if (escaped) this.escapedCells.push(cell);
        return at;
      }
      escaped = true;
    }
    return -1;
  }

  /** In `"Big" ideas` the quotes are text. Across lines, they would swallow rows unseen. */
  private keepQuotes(cell: number): void {
    if (this.breaks > 0) this.fail(UNCLOSED_QUOTE);
    if (this.escapedCells.at(-1) === cell) this.escapedCells.pop();
  }

  /** Undoes doubled quotes and the formula guard, in place. */
  private unescape(): void {
    const { bytes, starts, ends } = this.row;
    for (const cell of this.escapedCells) {
      if (bytes[starts[cell] - 1] === QUOTE) {
        let to = starts[cell];
        for (let at = to; at < ends[cell]; at += bytes[at] === QUOTE ? 2 : 1)
          bytes[to++] = bytes[at];
        ends[cell] = to;
      }
      const start = starts[cell];
      if (bytes[start] === APOSTROPHE && isGuarded(bytes.toString('utf8', start, ends[cell]))) {
        starts[cell]++;
      }
    }
    this.escapedCells.length = 0;
  }
}

export const UNCLOSED_QUOTE =
  'A quote (") in this row is never closed. Close it, or write a quote inside a value twice.';
