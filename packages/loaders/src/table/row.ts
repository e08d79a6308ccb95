import { isUtf8 } from 'node:buffer';

const windows = new TextDecoder('windows-1252');

/** What is not UTF-8 is taken as Windows text. Without `stream`, some Node releases read Latin-1. */
export const decode = (bytes: Buffer) =>
  isUtf8(bytes) ? bytes.toString() : windows.decode(bytes, { stream: true });

/**
 * One row of any container: cell c is `bytes` from `starts[c]` up to `ends[c]`. Cells stay bytes
 * because making a string of each costs more than all the rest of loading. A reader reuses its row.
 */
export class Row {
  bytes: Buffer = Buffer.alloc(0);
  starts = new Int32Array(64);
  ends = new Int32Array(64);
  count = 0;
  line = 0;

  isEmpty(column: number): boolean {
    return column >= this.count || this.starts[column] === this.ends[column];
  }

  /** Whether no cell from this one on has a value. */
  isEmptyFrom(column: number): boolean {
    for (let c = column; c < this.count; c++) if (this.starts[c] < this.ends[c]) return false;
    return true;
  }

  text(column: number): string {
    if (this.isEmpty(column)) return '';
    const text = this.bytes.toString('utf8', this.starts[column], this.ends[column]);
    if (!text.includes('\uFFFD')) return text;
    return decode(this.bytes.subarray(this.starts[column], this.ends[column]));
  }

  holds(column: number, char: string): boolean {
    if (column >= this.count) return false;
    for (let at = this.starts[column]; at < this.ends[column]; at++)
      if (this.bytes[at] === char.charCodeAt(0)) return true;
    return false;
  }

  texts(): string[] {
    return Array.from({ length: this.count }, (_, column) => this.text(column));
  }

  /** Makes room for at least this many cells, and keeps those that are there. */
  reserve(cells: number): void {
    if (cells <= this.starts.length) return;
    const { starts, ends } = this;
    this.starts = new Int32Array(cells * 2);
    this.ends = new Int32Array(cells * 2);
    this.starts.set(starts);
    this.ends.set(ends);
  }

  fill(cells: readonly string[], line: number): this {
    this.reserve(cells.length);
    const joined = cells.join('');
    if (this.bytes.length < joined.length * 3) this.bytes = Buffer.allocUnsafe(joined.length * 6);
    const ascii = this.bytes.write(joined) === joined.length;
    for (let c = 0, at = 0; c < cells.length; c++) {
      this.starts[c] = at;
      at += ascii ? cells[c].length : this.bytes.write(cells[c], at);
      this.ends[c] = at;
    }
    this.count = cells.length;
    this.line = line;
    return this;
  }

  copy(): Row {
    const row = new Row();
    const from = this.starts[0];
    row.bytes = Buffer.from(this.bytes.subarray(from, this.ends[this.count - 1]));
    row.starts = this.starts.slice(0, this.count).map((start) => start - from);
    row.ends = this.ends.slice(0, this.count).map((end) => end - from);
    row.count = this.count;
    row.line = this.line;
    return row;
  }
}
