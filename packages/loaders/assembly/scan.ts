// Splits CSV (RFC 4180, with any line end) into rows. Spaces outside quotes are trimmed.
// The text lies at address `text`, and a line end stands just before `limit`, which spares the
// loops a bounds check. src/table/scanner.ts lays out the memory and reads the results.

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const APOSTROPHE = 39;

export const UNCLOSED_QUOTE = 1;
export const TOO_MANY_CELLS = 2;

/** Where the first unread row starts, and its line. */
export let position = 0;
export let line = 0;
/** The address behind the last cell that was listed at `escapes`. */
export let escapesEnd: usize = 0;
/** What is wrong with the row at `position`, or 0. */
export let fault = 0;

/** Line ends within the quotes of this row. */
let breaks = 0;
/** Whether the last quoted cell has doubled quotes, or starts with an apostrophe. */
let escaped = false;

/** A bit for each of the 64 bytes from `address` on that is a delimiter or a line end. */
function stopsAt(address: usize, delimiters: v128): u64 {
  return (
    sixteenStops(v128.load(address), delimiters) |
    (sixteenStops(v128.load(address, 16), delimiters) << 16) |
    (sixteenStops(v128.load(address, 32), delimiters) << 32) |
    (sixteenStops(v128.load(address, 48), delimiters) << 48)
  );
}

function sixteenStops(bytes: v128, delimiters: v128): u64 {
  const lineEnds = v128.or(
    i8x16.eq(bytes, i8x16.splat(<i8>LF)),
    i8x16.eq(bytes, i8x16.splat(<i8>CR)),
  );
  return <u32>i8x16.bitmask(v128.or(i8x16.eq(bytes, delimiters), lineEnds));
}

/** The position behind the closing quote, or -1 if it is yet to come. */
function afterQuotes(text: usize, open: i32, limit: i32): i32 {
  escaped = load<u8>(text + open, 1) === APOSTROPHE;
  for (let at = open + 1; at < limit; at++) {
    const byte: i32 = load<u8>(text + at);
    if (byte > QUOTE) continue;
    if (byte === LF || (byte === CR && load<u8>(text + at, 1) !== LF)) breaks++;
    if (byte !== QUOTE) continue;
    if (load<u8>(text + ++at) !== QUOTE) return at;
    escaped = true;
  }
  return -1;
}

export function begin(from: i32, firstLine: i32, escapes: usize): void {
  position = from;
  line = firstLine;
  escapesEnd = escapes;
  fault = 0;
}

/**
 * Writes rows from address `bounds` on, as a `Block` holds them, until one ends behind `enough`.
 * Gives the address behind the last whole row. Cells that must be unescaped are listed by address.
 */
export function scan(
  text: usize,
  limit: i32,
  delimiter: i32,
  mostCells: i32,
  bounds: usize,
  enough: usize,
): usize {
  const delimiters = i8x16.splat(<i8>delimiter);
  let row = bounds;
  let at = position;
  while (at < limit && row < enough) {
    let listed = escapesEnd;
    let cell = row + 8;
    let count = 0;
    let byte = 0;
    let window = at;
    let stops = stopsAt(text + window, delimiters);
    breaks = 0;
    do {
      if (count++ === mostCells) {
        fault = TOO_MANY_CELLS;
        return row;
      }
      let closed = -1;
      let escapes = false;
      let start = at;
      byte = load<u8>(text + at);
      if (byte <= APOSTROPHE) {
        while (byte === SPACE) byte = load<u8>(text + ++at);
        start = at;
        escapes = byte === APOSTROPHE;
        if (byte === QUOTE) {
          closed = at = afterQuotes(text, at, limit);
          if (at < 0) return row;
        }
      }
      while (at - window >= 64 || stops >> (at - window) === 0) {
        window = at = max(at, window + 64);
        stops = stopsAt(text + window, delimiters);
      }
      at += <i32>ctz(stops >> (at - window));
      byte = load<u8>(text + at);
      let end = at++;
      for (; end > start; end--) {
        const last: i32 = load<u8>(text + end - 1);
        if (last > SPACE || (last !== SPACE && last > TAB)) break;
      }
      if (end === closed) {
        start++;
        end--;
        escapes = escaped;
      } else if (closed >= 0 && breaks > 0) {
        // In `"Big" ideas` the quotes are text. Across lines, they would swallow rows unseen.
        fault = UNCLOSED_QUOTE;
        return row;
      }
      if (escapes) {
        store<usize>(listed, cell);
        listed += 4;
      }
      store<i32>(cell, start);
      store<i32>(cell, end, 4);
      cell += 8;
    } while (byte === delimiter);

    if (byte === CR && load<u8>(text + at) === LF) at++;
    store<i32>(row, count);
    store<i32>(row, line, 4);
    row = cell;
    position = at;
    line += 1 + breaks;
    escapesEnd = listed;
  }
  return row;
}
