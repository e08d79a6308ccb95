// Matrix products, in tiles over panels of the right operand. `fixed` chooses 8-bit fixed point
// over floats, and needs a depth from 4 to 2,048.
import { activateRange } from './elementwise';
import { fixedTiles } from './fixed-tile';
import { floatTiles } from './float-tile';
import { blockOfA, packBlockOfA, panelBytes, ROW_BLOCK } from './pack';
import { partStart } from './vector';

/** Nothing is ever stored in the first kilobyte, so a `start` there reads as zeros. */
export const ZEROS: usize = 0;

/**
 * C = start + A · B, where A[i][k] lies at a + i · aRow + k · aStep, one of the two being 4.
 * B is packed, unless it is of floats and `bStep` gives the distance between its rows.
 */
export function multiply(
  a: usize,
  aRow: usize,
  aStep: usize,
  b: usize,
  start: usize,
  startRow: usize,
  c: usize,
  cRow: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
  bStep: usize = 0,
): void {
  const nextPanel = bStep === 0 ? panelBytes(depth, fixed) : 32;
  const step = bStep === 0 ? 32 : bStep;
  const nextStart: usize = start === ZEROS ? 0 : 32;
  if (start === ZEROS) startRow = 0;
  while (rows > 0) {
    const n = min(ROW_BLOCK, fixed || rows < 4 ? rows : rows & ~3);
    if (fixed) packBlockOfA(a, aRow, aStep, n, depth);
    let at = b;
    let from = start;
    // `w` columns are left. Each call is compiled for its own constants.
    for (let w = <i32>columns, to = c; w > 0; w -= 8, to += 32) {
      if (fixed && w >= 8)
        inline.always(fixedTiles(blockOfA, at, depth, from, startRow, to, cRow, <i32>n, 8));
      else if (fixed) fixedTiles(blockOfA, at, depth, from, startRow, to, cRow, <i32>n, w);
      else if (w >= 8)
        inline.always(
          floatTiles(a, aRow, aStep, at, step, depth, from, startRow, to, cRow, n, 8, true),
        );
      else if (w > 4)
        floatTiles(a, aRow, aStep, at, step, depth, from, startRow, to, cRow, n, w, true);
      else
        inline.always(
          floatTiles(a, aRow, aStep, at, step, depth, from, startRow, to, cRow, n, w, false),
        );
      at += nextPanel;
      from += nextStart;
    }
    a += n * aRow;
    start += n * startRow;
    c += n * cRow;
    rows -= n;
  }
}

/** Rows that are activated while they are still in the nearest cache. */
const ROWS_AT_ONCE: usize = 64;

/** C = activation(start + A · B). Row i of `start` lies at start + i · startRow. */
export function multiplyRows(
  part: usize,
  parts: usize,
  a: usize,
  packed: usize,
  start: usize,
  startRow: usize,
  c: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
  activation: usize,
): void {
  const end = partStart(part + 1, parts, rows, 4);
  for (let first = partStart(part, parts, rows, 4); first < end; first += ROWS_AT_ONCE) {
    const count = min(ROWS_AT_ONCE, end - first);
    const from = start + first * startRow;
    const to = c + first * columns * 4;
    const left = a + first * depth * 4;
    multiply(
      left,
      depth * 4,
      4,
      packed,
      from,
      startRow,
      to,
      columns * 4,
      count,
      columns,
      depth,
      fixed,
    );
    activateRange(activation, to, count * columns);
  }
}
