import type { BlockBuilder } from './block-builder.js';
import type { Keys } from './objects.js';
import { CR, LF } from './scanner.js';

const QUOTE = 34;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
const BACKSLASH = 92;
const CLOSE = 125;

/** A key without escapes, with what stands around it, and then a value that is no list or object. */
const MEMBER = /([ \t]*[{,][ \t]*"([^"\\]*)"[ \t]*:[ \t]*)(?:"[^"\\]*"|[\w.-]+)/gy;

export const endsLine = (bytes: Buffer, at: number) =>
  at === bytes.length || bytes[at] === LF || bytes[at] === CR;

/** Text to look for, four bytes at a time. It has at least four. */
class Literal {
  private readonly length: number;
  private readonly words: Int32Array;

  constructor(text: string) {
    const bytes = Buffer.from(text);
    this.length = bytes.length;
    this.words = Int32Array.from({ length: Math.ceil(bytes.length / 4) }, (_, i) =>
      bytes.readInt32LE(Math.min(4 * i, bytes.length - 4)),
    );
  }

  /** Its end if it stands at `at`, or -1. */
  endAt(view: DataView, at: number): number {
    const { words } = this;
    const end = at + this.length;
    if (end > view.byteLength) return -1;
    const last = words.length - 1;
    for (let i = 0; i < last; i++) if (view.getInt32(at + 4 * i, true) !== words[i]) return -1;
    return view.getInt32(end - 4, true) === words[last] ? end : -1;
  }
}

const [NULL, TRUE, FALSE] = ['null', 'true', 'false'].map((word) => new Literal(word));

function afterDigits(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] >= ZERO && bytes[at] <= NINE) at++;
  return at;
}

/** Makes a cell of the value at `start`, and gives its end, or -1 if it needs a real parser. */
function readValue(
  bytes: Buffer,
  view: DataView,
  start: number,
  block: BlockBuilder,
  column: number,
): number {
  const byte = bytes[start];
  if (byte === QUOTE) {
    let end = start + 1;
    for (let inner = bytes[end]; inner !== QUOTE; inner = bytes[++end]) {
      if (!(inner >= 32) || inner === BACKSLASH) return -1;
    }
    block.span(column, start + 1, end);
    return end + 1;
  }
  if (byte > NINE) {
    const end = Math.max(TRUE.endAt(view, start), FALSE.endAt(view, start));
    if (end < 0) return NULL.endAt(view, start);
    block.span(column, start, end);
    return end;
  }
  const whole = byte === MINUS ? start + 1 : start;
  const point = afterDigits(bytes, whole);
  if (point === whole || (bytes[whole] === ZERO && (point > whole + 1 || byte === MINUS)))
    return -1;
  if (bytes[point] !== POINT) {
    block.span(column, start, point);
    return point;
  }
  const end = afterDigits(bytes, point + 1);
  if (end === point + 1) return -1;
  // 7.0 and 7 are one id.
  let last = end;
  while (bytes[last - 1] === ZERO) last--;
  block.span(column, start, last === point + 1 ? point : last);
  return end;
}

/**
 * A program writes each line of a file with the same keys in the same way. A line that differs
 * from a valid one only in simple values is valid too, and its cells are found without parsing it.
 */
export class LinePattern {
  private constructor(
    /** What stands before each value. */
    private readonly gaps: readonly Literal[],
    private readonly columns: readonly number[],
  ) {}

  /** `line` must be valid JSON, and its keys must have columns. */
  static of(line: string, { columns: known, width }: Keys): LinePattern | undefined {
    const members = [...line.matchAll(MEMBER)];
    const columns = members.map(([, , key]) => known.get(key) ?? width);
    const isWhole = members.map(([member]) => member).join('') === line.slice(0, -1);
    const distinct = new Set(columns.filter((column) => column < width));
    if (!isWhole || columns.length === 0 || distinct.size < columns.length) return undefined;
    return new LinePattern(
      members.map(([, gap]) => new Literal(gap)),
      columns,
    );
  }

  /** Adds the line at `start` to the block and gives its end, or -1 if it does not fit. */
  addRow(
    block: BlockBuilder,
    width: number,
    bytes: Buffer,
    view: DataView,
    start: number,
    line: number,
  ): number {
    const { gaps, columns } = this;
    if (gaps[0].endAt(view, start) < 0) return -1;
    block.row(width, line);
    let at = start;
    for (let i = 0; i < columns.length && at >= 0; i++) {
      at = gaps[i].endAt(view, at);
      if (at >= 0) at = readValue(bytes, view, at, block, columns[i]);
    }
    if (at >= 0 && bytes[at] === CLOSE && endsLine(bytes, at + 1)) return at + 1;
    block.dropRow();
    return -1;
  }
}
