// A panel is 8 columns of the right operand, row after row, so that a tile of 4 × 8 results stays
// in registers while its loop reads memory in order.
import { fma, loadColumns } from './vector';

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

/** C += A · panel for up to four rows. A missing row repeats the last, and stores the same sums. */
export function floatTile(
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
  const end = panel + depth * 32;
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
    panel += 32;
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
