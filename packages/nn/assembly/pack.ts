// The operands of a product in the form that its tiles read.
import { floatPanelBytes, packFloatPanel } from './float-tile';
import { lengthOfA, packStrip, stripBytes } from './strip';
import { partStart } from './vector';

/** Rows of A that meet one panel after another. As strips of the greatest depth, they fill `blockOfA`. */
export const ROW_BLOCK: usize = 32;

// Memory of this thread alone: a block of A in strips, some floats, and a block of B in panels.
export let blockOfA: usize = 0;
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

export function packBlockOfA(a: usize, aRow: usize, aStep: usize, rows: usize, depth: usize): void {
  const length = lengthOfA(depth);
  for (let row: usize = 0, to = blockOfA; row < rows; row += 4, to += stripBytes(depth))
    inline.always(packStrip(a + row * aRow, aStep, aRow, rows - row, depth, to, false, length));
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
