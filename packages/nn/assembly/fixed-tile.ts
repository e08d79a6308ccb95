// Products in 8-bit fixed point, for training. One instruction multiplies sixteen such numbers but
// only four floats. The operands come in strips (see strip.ts), which leaves an error of 2 to 5% of
// a typical result: about that of the 8-bit floats that GPUs train with.
import { stripBytes } from './strip';
import { fma, storeSome } from './vector';

function addProducts(sums: v128, ofB: v128, ofA: v128): v128 {
  return i16x8.add(sums, v128.relaxed_dot<i16>(ofB, ofA));
}

function scaled(sums: v128, scales: v128, start: v128): v128 {
  return fma(f32x4.convert_i32x4_s(i32x4.extadd_pairwise_i16x8_s(sums)), scales, start);
}

function storeRow(
  c: usize,
  start: usize,
  left: v128,
  right: v128,
  scale: v128,
  leftScales: v128,
  rightScales: v128,
  width: i32,
): void {
  storeSome(c, scaled(left, f32x4.mul(scale, leftScales), v128.load(start)), width);
  storeSome(c + 16, scaled(right, f32x4.mul(scale, rightScales), v128.load(start, 16)), width - 4);
}

/** C = start + A · panel for `width` columns, where A's rows are in strips. */
export function fixedTiles(
  strip: usize,
  panel: usize,
  depth: usize,
  start: usize,
  startRow: usize,
  c: usize,
  cRow: usize,
  rows: i32,
  width: i32,
): void {
  const entries = stripBytes(depth) - 32;
  do {
    let left0 = v128.load(panel, 32);
    let right0 = v128.load(panel, 48);
    let left1 = left0;
    let right1 = right0;
    let left2 = left0;
    let right2 = right0;
    let left3 = left0;
    let right3 = right0;
    const end = strip + entries;
    let a = strip;
    let b = panel;
    do {
      const left = v128.load(b, 64);
      const right = v128.load(b, 80);
      let four = v128.load32_splat(a, 32);
      left0 = addProducts(left0, left, four);
      right0 = addProducts(right0, right, four);
      four = v128.load32_splat(a, 36);
      left1 = addProducts(left1, left, four);
      right1 = addProducts(right1, right, four);
      four = v128.load32_splat(a, 40);
      left2 = addProducts(left2, left, four);
      right2 = addProducts(right2, right, four);
      four = v128.load32_splat(a, 44);
      left3 = addProducts(left3, left, four);
      right3 = addProducts(right3, right, four);
      a += 16;
      b += 32;
    } while (a !== end);
    const leftScales = v128.load(panel);
    const rightScales = v128.load(panel, 16);
    storeRow(c, start, left0, right0, v128.load32_splat(strip), leftScales, rightScales, width);
    if (rows < 2) return;
    c += cRow;
    start += startRow;
    storeRow(c, start, left1, right1, v128.load32_splat(strip, 4), leftScales, rightScales, width);
    if (rows < 3) return;
    c += cRow;
    start += startRow;
    storeRow(c, start, left2, right2, v128.load32_splat(strip, 8), leftScales, rightScales, width);
    if (rows < 4) return;
    c += cRow;
    start += startRow;
    storeRow(c, start, left3, right3, v128.load32_splat(strip, 12), leftScales, rightScales, width);
    c += cRow;
    start += startRow;
    strip = end + 32;
    rows -= 4;
  } while (rows > 0);
}
