// A panel is 8 columns of the right operand, row after row, so that a tile of 4 × 8 results stays
// in registers while its loop reads memory in order.
import { fma, loadColumns, storeSome } from './vector';

export function floatPanelBytes(depth: usize): usize {
  return depth * 32;
}

/** Entry [k][j] lies at from + k · step + j · apart. Columns from `width` on are zeros. */
export function packFloatPanel(
  from: usize,
  step: usize,
  apart: usize,
  width: i32,
  depth: usize,
  panel: usize,
): void {
  for (const end = panel + floatPanelBytes(depth); panel < end; panel += 32) {
    v128.store(panel, loadColumns(from, apart, width));
    v128.store(panel, loadColumns(from + 4 * apart, apart, width - 4), 16);
    from += step;
  }
}

/**
 * C = start + A · B for `width` columns, where B's rows lie `bStep` apart. `rows` is a multiple of 4
 * or below 4, where a missing row repeats another and stores the same sums. Callers inline it with
 * a constant `wide`, which drops the right half of a narrow tile.
 */
export function floatTiles(
  a: usize,
  aRow: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  depth: usize,
  start: usize,
  startRow: usize,
  c: usize,
  cRow: usize,
  rows: usize,
  width: i32,
  wide: bool,
): void {
  const second: usize = rows > 1 ? 1 : 0;
  const third: usize = rows > 3 ? 2 : rows > 2 ? 1 : 0;
  const a1 = second * aRow;
  const a2 = third * aRow;
  const a3 = a1 + a2;
  const start1 = second * startRow;
  const start2 = third * startRow;
  const c1 = second * cRow;
  const c2 = third * cRow;
  const end = b + depth * bStep;
  let tiles = (rows + 3) / 4;
  do {
    let left0 = v128.load(start);
    let left1 = v128.load(start + start1);
    let left2 = v128.load(start + start2);
    let left3 = v128.load(start + start2 + start1);
    let right0 = wide ? v128.load(start, 16) : left0;
    let right1 = wide ? v128.load(start + start1, 16) : left0;
    let right2 = wide ? v128.load(start + start2, 16) : left0;
    let right3 = wide ? v128.load(start + start2 + start1, 16) : left0;
    let inA = a;
    let inB = b;
    do {
      const left = v128.load(inB);
      const right = wide ? v128.load(inB, 16) : left;
      let factor = v128.load32_splat(inA);
      left0 = fma(factor, left, left0);
      right0 = fma(factor, right, right0);
      factor = v128.load32_splat(inA + a1);
      left1 = fma(factor, left, left1);
      right1 = fma(factor, right, right1);
      factor = v128.load32_splat(inA + a2);
      left2 = fma(factor, left, left2);
      right2 = fma(factor, right, right2);
      factor = v128.load32_splat(inA + a3);
      left3 = fma(factor, left, left3);
      right3 = fma(factor, right, right3);
      inA += aStep;
      inB += bStep;
    } while (inB !== end);
    inline.always(storeColumns(c, c1, c2, left0, left1, left2, left3, width));
    if (wide)
      inline.always(storeColumns(c + 16, c1, c2, right0, right1, right2, right3, width - 4));
    a += 4 * aRow;
    start += 4 * startRow;
    c += 4 * cRow;
  } while (--tiles);
}

function storeColumns(
  c: usize,
  second: usize,
  third: usize,
  row0: v128,
  row1: v128,
  row2: v128,
  row3: v128,
  count: i32,
): void {
  storeSome(c, row0, count);
  storeSome(c + second, row1, count);
  storeSome(c + third, row2, count);
  storeSome(c + third + second, row3, count);
}
