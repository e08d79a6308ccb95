// Matrix products. The right operand is packed into panels of 8 columns, so that a tile of
// 4 × 8 results stays in registers while the loop reads memory in order.
import { addScaled, clear, copy, fma, partStart } from './vector';

const PANEL_ROW: usize = 32;
const DEPTH_BLOCK: usize = 64;
const PANEL_BLOCK: usize = 16;

/** Memory of this thread alone: an edge tile, then a block of packed panels. */
let scratch: usize = 0;

export function setScratch(address: usize): void {
  scratch = address;
}

/** C += A · panel for up to four rows. A missing row repeats the last, and stores the same sums. */
function tile(
  a: usize,
  aRow: usize,
  aStep: usize,
  panel: usize,
  depth: usize,
  c: usize,
  cRow: usize,
  last: usize,
): void {
  const a1 = min<usize>(1, last) * aRow;
  const a2 = min<usize>(2, last) * aRow;
  const a3 = last * aRow;
  const c1 = c + min<usize>(1, last) * cRow;
  const c2 = c + min<usize>(2, last) * cRow;
  const c3 = c + last * cRow;
  let left0 = v128.load(c);
  let right0 = v128.load(c, 16);
  let left1 = v128.load(c1);
  let right1 = v128.load(c1, 16);
  let left2 = v128.load(c2);
  let right2 = v128.load(c2, 16);
  let left3 = v128.load(c3);
  let right3 = v128.load(c3, 16);
  const end = panel + depth * PANEL_ROW;
  do {
    const left = v128.load(panel);
    const right = v128.load(panel, 16);
    let factor = v128.load32_splat(a);
    left0 = fma(factor, left, left0);
    right0 = fma(factor, right, right0);
    factor = v128.load32_splat(a + a1);
    left1 = fma(factor, left, left1);
    right1 = fma(factor, right, right1);
    factor = v128.load32_splat(a + a2);
    left2 = fma(factor, left, left2);
    right2 = fma(factor, right, right2);
    factor = v128.load32_splat(a + a3);
    left3 = fma(factor, left, left3);
    right3 = fma(factor, right, right3);
    a += aStep;
    panel += PANEL_ROW;
  } while (panel !== end);
  v128.store(c, left0);
  v128.store(c, right0, 16);
  v128.store(c1, left1);
  v128.store(c1, right1, 16);
  v128.store(c2, left2);
  v128.store(c2, right2, 16);
  v128.store(c3, left3);
  v128.store(c3, right3, 16);
}

/** C += A · B, where A[i][k] lies at a + i · aRow + k · aStep, and B is packed. */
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
): void {
  for (let block: usize = 0; block < rows; block += 16) {
    for (let column: usize = 0; column < columns; column += 8) {
      const panel = packed + column * depth * 4;
      const width = columns - column;
      for (let row = block; row < min(rows, block + 16); row += 4) {
        const last = min<usize>(3, rows - row - 1);
        const corner = c + row * cRow + column * 4;
        if (width >= 8) {
          tile(a + row * aRow, aRow, aStep, panel, depth, corner, cRow, last);
        } else {
          clear(scratch, 32);
          tile(a + row * aRow, aRow, aStep, panel, depth, scratch, PANEL_ROW, last);
          for (let i: usize = 0; i <= last; i++)
            addScaled(corner + i * cRow, scratch + i * PANEL_ROW, 1, width);
        }
      }
    }
  }
}

/** Packs B, where B[k][j] lies at b + k · bStep + j · bColumn. The last panel is filled with zeros. */
function pack(
  b: usize,
  bStep: usize,
  bColumn: usize,
  packed: usize,
  columns: usize,
  depth: usize,
): void {
  for (let column: usize = 0; column < columns; column += 8) {
    const whole = bColumn === 4 && column + 8 <= columns;
    let from = b + column * bColumn;
    for (let k: usize = 0; k < depth; k++) {
      if (whole) {
        v128.store(packed, v128.load(from));
        v128.store(packed, v128.load(from, 16), 16);
      } else {
        for (let j: usize = 0; j < 8; j++) {
          store<f32>(packed + j * 4, column + j < columns ? load<f32>(from + j * bColumn) : 0);
        }
      }
      from += bStep;
      packed += PANEL_ROW;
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
): void {
  const from = firstColumn(part, parts, columns);
  const count = firstColumn(part + 1, parts, columns) - from;
  pack(b + from * bColumn, bStep, bColumn, packed + from * depth * 4, count, depth);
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
): void {
  const end = min(rows, partStart(part + 1, parts, (rows + 3) / 4) * 4);
  for (let block = partStart(part, parts, (rows + 3) / 4) * 4; block < end; block += 16) {
    const count = min<usize>(16, end - block);
    for (let row = block; row < block + count; row++) {
      if (start === 0) clear(c + row * columns * 4, columns);
      else if (start !== c) copy(c + row * columns * 4, start + row * startRow, columns);
    }
    multiply(
      a + block * depth * 4,
      depth * 4,
      4,
      packed,
      c + block * columns * 4,
      columns * 4,
      count,
      columns,
      depth,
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
): void {
  const packed = scratch + 4 * PANEL_ROW;
  const end = firstColumn(part + 1, parts, columns);
  for (let from = firstColumn(part, parts, columns); from < end; from += PANEL_BLOCK * 8) {
    const width = min(PANEL_BLOCK * 8, end - from);
    for (let row: usize = 0; row < rows; row++) clear(c + (row * columns + from) * 4, width);
    if (sums !== 0) clear(sums + from * 4, width);
    for (let k: usize = 0; k < depth; k += DEPTH_BLOCK) {
      const count = min(DEPTH_BLOCK, depth - k);
      const block = b + (k * columns + from) * 4;
      if (sums !== 0) {
        for (let i: usize = 0; i < count; i++)
          addScaled(sums + from * 4, block + i * columns * 4, 1, width);
      }
      pack(block, columns * 4, 4, packed, width, count);
      multiply(
        a + k * rows * 4,
        4,
        rows * 4,
        packed,
        c + from * 4,
        columns * 4,
        rows,
        width,
        count,
      );
    }
  }
}
