import { isUtf8 } from 'node:buffer';

const windows = new TextDecoder('windows-1252');

/** What is not UTF-8 is taken as Windows text. Without `stream`, some Node releases read Latin-1. */
export const decode = (bytes: Buffer) =>
  isUtf8(bytes) ? bytes.toString() : windows.decode(bytes, { stream: true });

/** Rows of any container. Cells stay bytes, as making a string of each costs more than all the rest. */
export interface Block {
  readonly bytes: Uint8Array;
  /** For each row: its number of cells, its line, and then where each cell starts and ends. */
  readonly bounds: Int32Array;
  /** At a cell's `place`: 0, or a number that within this `dictionary` stands for the cell's text. */
  readonly codes?: Int32Array;
  readonly dictionary?: object;
}

const NO_CODES = new Int32Array(0);

/** One row of a block. It starts out before the first, and `advance` moves it on. */
export class Row {
  readonly bytes: Buffer;
  /** The same bytes, to read several at once. */
  readonly view: DataView;
  readonly codes: Int32Array;
  readonly dictionary: object | undefined;
  count = 0;
  line = 0;
  private readonly bounds: Int32Array;
  /** Where this row's cells are in `bounds`. */
  private first = 0;

  constructor({ bytes, bounds, codes = NO_CODES, dictionary }: Block) {
    const { buffer, byteOffset, length } = bytes;
    this.bytes = Buffer.from(buffer, byteOffset, length);
    this.view = new DataView(buffer, byteOffset, length);
    this.bounds = bounds;
    this.codes = codes;
    this.dictionary = dictionary;
  }

  /** Tells whether there was another row. */
  advance(): boolean {
    const at = this.first + 2 * this.count;
    if (at >= this.bounds.length) return false;
    this.count = this.bounds[at];
    this.line = this.bounds[at + 1];
    this.first = at + 2;
    return true;
  }

  start(column: number): number {
    return this.bounds[this.first + 2 * column];
  }

  end(column: number): number {
    return this.bounds[this.first + 2 * column + 1];
  }

  place(column: number): number {
    return (this.first >> 1) + column;
  }

  isEmpty(column: number): boolean {
    return column < 0 || column >= this.count || this.start(column) === this.end(column);
  }

  /** Whether no cell from this one on has a value. */
  isEmptyFrom(column: number): boolean {
    for (let c = column; c < this.count; c++) if (this.start(c) < this.end(c)) return false;
    return true;
  }

  text(column: number): string {
    if (this.isEmpty(column)) return '';
    const text = this.bytes.toString('utf8', this.start(column), this.end(column));
    if (!text.includes('\uFFFD')) return text;
    return decode(this.bytes.subarray(this.start(column), this.end(column)));
  }

  holds(column: number, char: string): boolean {
    if (this.isEmpty(column)) return false;
    for (let at = this.start(column); at < this.end(column); at++)
      if (this.bytes[at] === char.charCodeAt(0)) return true;
    return false;
  }

  texts(): string[] {
    return Array.from({ length: this.count }, (_, column) => this.text(column));
  }

  /** This row alone, in memory of its own. */
  copy(): Row {
    const bounds = this.bounds.slice(this.first - 2, this.first + 2 * this.count);
    let [from, to] = [this.bytes.length, 0];
    for (let i = 2; i < bounds.length; i++) {
      from = Math.min(from, bounds[i]);
      to = Math.max(to, bounds[i]);
    }
    for (let i = 2; i < bounds.length; i++) bounds[i] -= from;
    const row = new Row({ bytes: Buffer.from(this.bytes.subarray(from, to)), bounds });
    row.advance();
    return row;
  }
}
