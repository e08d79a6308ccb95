import type { BlockBuilder } from './block-builder.js';
import type { Keys } from './objects.js';
import { CR, LF } from './scanner.js';

const [QUOTE, MINUS, POINT, ZERO, NINE, BACKSLASH] = Buffer.from('"-.09\\');
const WORDS = ['null', 'true', 'false'].map((word) => Buffer.from(word));

/** A key without escapes, with what stands around it, and then a value that is no list or object. */
const MEMBER = /([ \t]*[{,][ \t]*"([^"\\]*)"[ \t]*:[ \t]*)(?:"[^"\\]*"|[\w.-]+)/gy;

export const endsLine = (bytes: Buffer, at: number) =>
  at === bytes.length || bytes[at] === LF || bytes[at] === CR;

/** The end of `wanted` if it stands at `at`, or -1. */
function after(bytes: Buffer, at: number, wanted: Buffer): number {
  for (let i = 0; i < wanted.length; i++) if (bytes[at + i] !== wanted[i]) return -1;
  return at + wanted.length;
}

function afterDigits(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] >= ZERO && bytes[at] <= NINE) at++;
  return at;
}

/** Makes a cell of the value at `start`, and gives its end, or -1 if it needs a real parser. */
function readValue(bytes: Buffer, start: number, block: BlockBuilder, column: number): number {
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
    const word = WORDS.find((one) => after(bytes, start, one) >= 0);
    if (!word) return -1;
    if (word !== WORDS[0]) block.span(column, start, start + word.length);
    return start + word.length;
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
    /** What stands before each value, and behind the last. */
    private readonly gaps: readonly Buffer[],
    private readonly columns: readonly number[],
  ) {}

  /** `line` must be valid JSON, and its keys must have columns. */
  static of(line: string, { columns: known, width }: Keys): LinePattern | undefined {
    const members = [...line.matchAll(MEMBER)];
    const last = members.at(-1);
    const tail = last ? line.slice(last.index + last[0].length) : '';
    const columns = members.map(([, , key]) => known.get(key) ?? width);
    if (tail.trim() !== '}' || new Set(columns.filter((c) => c < width)).size < columns.length)
      return undefined;
    const gaps = [...members.map(([, gap]) => gap), tail];
    return new LinePattern(
      gaps.map((gap) => Buffer.from(gap)),
      columns,
    );
  }

  /** Adds the line at `start` to the block and gives its end, or -1 if it does not fit. */
  addRow(block: BlockBuilder, width: number, bytes: Buffer, start: number, line: number): number {
    const { gaps, columns } = this;
    let at = after(bytes, start, gaps[0]);
    if (at < 0) return at;
    block.row(width, line);
    for (let i = 0; i < columns.length && at >= 0; i++) {
      at = readValue(bytes, at, block, columns[i]);
      if (at >= 0) at = after(bytes, at, gaps[i + 1]);
    }
    if (at >= 0 && endsLine(bytes, at)) return at;
    block.dropRow();
    return -1;
  }
}
