// Matrix products, in tiles over panels of the right operand. `fixed` chooses 8-bit fixed point
// over floats, and needs a depth from 4 to 2,048.
import { activateRange } from './elementwise';
import { fixedTiles } from './fixed-tile';
import { floatPanelBytes, floatTiles, packFloatPanel } from './float-tile';
import { lengthOfA, packStrip, stripBytes } from './strip';
import { partStart } from './vector';

/** Nothing is ever stored at address 0, so a `start` there reads as zeros. */
export const ZEROS: usize = 0;

/** Rows of A that meet one panel after another. As strips of the greatest depth, they fill `blockOfA`. */
const ROW_BLOCK: usize = 32;

// Memory of this thread alone: a block of A in strips, some floats, and a block of B in panels.
let blockOfA: usize = 0;
export let stage: usize = 0;
export let blockOfB: usize = 0;

export function setScratch(address: usize): void {
  blockOfA = address;
  stage = blockOfA + (ROW_BLOCK / 4) * stripBytes(2048);
  blockOfB = stage + 32768;
}

export function panelBytes(depth: usize, fixed: bool): usize {
  return fixed ? 2 * stripBytes(depth) : floatPanelBytes(depth);
}

/** Packs B, where B[k][j] lies at b + k · bStep + j · bColumn. */
export function pack(
  b: usize,
  bStep: usize,
  bColumn: usize,
  packed: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  for (let column: usize = 0; column < columns; column += fixed ? 4 : 8) {
    const from = b + column * bColumn;
    const panel = packed + (column / 8) * panelBytes(depth, fixed);
    const width = columns - column;
    if (fixed)
      inline.always(packStrip(from, bStep, bColumn, width, depth, panel + (column & 4) * 4, true));
    else packFloatPanel(from, bStep, bColumn, <i32>width, depth, panel);
  }
}

function packBlockOfA(a: usize, aRow: usize, aStep: usize, rows: usize, depth: usize): void {
  const length = lengthOfA(depth);
  for (let row: usize = 0, to = blockOfA; row < rows; row += 4, to += stripBytes(depth))
    inline.always(packStrip(a + row * aRow, aStep, aRow, rows - row, depth, to, false, length));
}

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
    const count = min(ROW_BLOCK, fixed || rows < 4 ? rows : rows & ~3);
    if (fixed) packBlockOfA(a, aRow, aStep, count, depth);
    let panel = b;
    let from = start;
    for (let width = <i32>columns, to = c; width > 0; width -= 8, to += 32) {
      // Each of these is compiled for its own constants.
      if (fixed && width >= 8)
        inline.always(fixedTiles(blockOfA, panel, depth, from, startRow, to, cRow, <i32>count, 8));
      else if (fixed)
        fixedTiles(blockOfA, panel, depth, from, startRow, to, cRow, <i32>count, width);
      else if (width >= 8)
        inline.always(
          floatTiles(a, aRow, aStep, panel, step, depth, from, startRow, to, cRow, count, 8, true),
        );
      else if (width > 4)
        floatTiles(
          a,
          aRow,
          aStep,
          panel,
          step,
          depth,
          from,
          startRow,
          to,
          cRow,
          count,
          width,
          true,
        );
      else
        inline.always(
          floatTiles(
            a,
            aRow,
            aStep,
            panel,
            step,
            depth,
            from,
            startRow,
            to,
            cRow,
            count,
            width,
            false,
          ),
        );
      panel += nextPanel;
      from += nextStart;
    }
    a += count * aRow;
    start += count * startRow;
    c += count * cRow;
    rows -= count;
  }
}

export function packPanels(
  part: usize,
  parts: usize,
  b: usize,
  bStep: usize,
  bColumn: usize,
  packed: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  const from = partStart(part, parts, columns, 8);
  const to = packed + (from / 8) * panelBytes(depth, fixed);
  const count = partStart(part + 1, parts, columns, 8) - from;
  pack(b + from * bColumn, bStep, bColumn, to, count, depth, fixed);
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
