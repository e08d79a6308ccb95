// Matrix products, in tiles over panels of the right operand. `fixed` chooses 16-bit fixed point
// over floats, and needs a depth of at most 2,048.
import { fixedPanelBytes, fixedTile, packFixedPanel, packFixedRow } from './fixed-tile';
import { floatPanelBytes, floatTile, packFloatPanel } from './float-tile';
import { addScaled, clear, copy, partStart } from './vector';

const ROW_BLOCK: usize = 16;
const DEPTH_BLOCK: usize = 128;
const COLUMN_BLOCK: usize = 128;

// Memory of this thread alone: a tile on the right edge, a block of A in fixed point, a block of panels.
let edge: usize = 0;
let blockOfA: usize = 0;
let blockOfB: usize = 0;

export function setScratch(address: usize): void {
  edge = address;
  blockOfA = edge + 128;
  blockOfB = blockOfA + ROW_BLOCK * 4160;
}

function panelBytes(depth: usize, fixed: bool): usize {
  return fixed ? fixedPanelBytes(depth) : floatPanelBytes(depth);
}

/** Packs B, where B[k][j] lies at b + k · bStep + j · bColumn. */
function pack(
  b: usize,
  bStep: usize,
  bColumn: usize,
  packed: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  for (let column: usize = 0; column < columns; column += 8) {
    const width = <i32>(columns - column);
    if (fixed) packFixedPanel(b + column * bColumn, bStep, bColumn, width, depth, packed);
    else packFloatPanel(b + column * bColumn, bStep, bColumn, width, depth, packed);
    packed += panelBytes(depth, fixed);
  }
}

/** `multiply` for a few rows, with A in the form that the tiles read. */
function multiplyBlock(
  a: usize,
  aRow: usize,
  aStep: usize,
  panel: usize,
  c: usize,
  cRow: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  for (let column: usize = 0; column < columns; column += 8) {
    const width = columns - column;
    for (let row: usize = 0; row < rows; row += 4) {
      const last = min<usize>(3, rows - row - 1);
      const corner = c + row * cRow + column * 4;
      const to = width < 8 ? edge : corner;
      const toRow = width < 8 ? 32 : cRow;
      if (width < 8) clear(edge, 32);
      if (fixed) fixedTile(a + row * aRow, aRow, aStep, panel, depth, to, toRow, last);
      else floatTile(a + row * aRow, aRow, aStep, panel, depth, to, toRow, last);
      for (let i: usize = 0; width < 8 && i <= last; i++)
        addScaled(corner + i * cRow, edge + i * 32, 1, width);
    }
    panel += panelBytes(depth, fixed);
  }
}

/** C += A · B, where A[i][k] lies at a + i · aRow + k · aStep, one of the two being 4, and B is packed. */
export function multiply(
  a: usize,
  aRow: usize,
  aStep: usize,
  packed: usize,
  c: usize,
  cRow: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  const byPanels = fixed && aStep !== 4;
  const block: usize = byPanels ? 8 : ROW_BLOCK;
  for (let first: usize = 0; first < rows; first += block) {
    const count = min(block, rows - first);
    const from = a + first * aRow;
    const to = c + first * cRow;
    if (byPanels) {
      packFixedPanel(from, aStep, 4, <i32>count, depth, blockOfA);
      multiplyBlock(blockOfA, 4, 32, packed, to, cRow, count, columns, depth, true);
    } else if (fixed) {
      const pitch = (2 * depth + 64) & ~15;
      for (let row: usize = 0; row < count; row++)
        packFixedRow(from + row * aRow, depth, blockOfA + row * pitch);
      multiplyBlock(blockOfA, pitch, 4, packed, to, cRow, count, columns, depth, true);
    } else {
      multiplyBlock(from, aRow, aStep, packed, to, cRow, count, columns, depth, false);
    }
  }
}

/** The first column of a part, on a panel's edge. */
function firstColumn(part: usize, parts: usize, columns: usize): usize {
  return min(columns, partStart(part, parts, (columns + 7) / 8) * 8);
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
  const from = firstColumn(part, parts, columns);
  const count = firstColumn(part + 1, parts, columns) - from;
  pack(
    b + from * bColumn,
    bStep,
    bColumn,
    packed + (from / 8) * panelBytes(depth, fixed),
    count,
    depth,
    fixed,
  );
}

/** C = start + A · B. Row i of `start` lies at start + i · startRow, and address 0 stands for zeros. */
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
): void {
  const end = min(rows, partStart(part + 1, parts, (rows + 3) / 4) * 4);
  for (let first = partStart(part, parts, (rows + 3) / 4) * 4; first < end; first += ROW_BLOCK) {
    const count = min(ROW_BLOCK, end - first);
    for (let row = first; row < first + count; row++) {
      if (start === 0) clear(c + row * columns * 4, columns);
      else if (start !== c) copy(c + row * columns * 4, start + row * startRow, columns);
    }
    multiply(
      a + first * depth * 4,
      depth * 4,
      4,
      packed,
      c + first * columns * 4,
      columns * 4,
      count,
      columns,
      depth,
      fixed,
    );
  }
}

/** C = Aᵀ · B for A and B of `depth` rows. Unless it is 0, `sums` gets B's column sums. */
export function multiplyTransposed(
  part: usize,
  parts: usize,
  a: usize,
  b: usize,
  c: usize,
  sums: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  const end = firstColumn(part + 1, parts, columns);
  for (let from = firstColumn(part, parts, columns); from < end; from += COLUMN_BLOCK) {
    const width = min(COLUMN_BLOCK, end - from);
    for (let row: usize = 0; row < rows; row++) clear(c + (row * columns + from) * 4, width);
    if (sums !== 0) clear(sums + from * 4, width);
    for (let k: usize = 0; k < depth; k += DEPTH_BLOCK) {
      const count = min(DEPTH_BLOCK, depth - k);
      const block = b + (k * columns + from) * 4;
      for (let i: usize = 0; sums !== 0 && i < count; i++)
        addScaled(sums + from * 4, block + i * columns * 4, 1, width);
      pack(block, columns * 4, 4, blockOfB, width, count, fixed);
      multiply(
        a + k * rows * 4,
        4,
        rows * 4,
        blockOfB,
        c + from * 4,
        columns * 4,
        rows,
        width,
        count,
        fixed,
      );
    }
  }
}
