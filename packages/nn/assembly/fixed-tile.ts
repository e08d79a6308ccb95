// Products in 16-bit fixed point, for training. One instruction multiplies eight such numbers but
// only four floats. Each row of A and each column of B is scaled to its own largest entry, which
// keeps 11 to 13 bits: about the precision of the half floats that GPUs train with.
// A panel is 8 scales, then for each pair of rows the two entries of each of its 8 columns.
import { fma, loadColumns, splat } from './vector';

const LEAST: f32 = 1e-14;

export function fixedPanelBytes(depth: usize): usize {
  return 32 + ((depth + 1) / 2) * 32;
}

/** The largest entry such that a sum of `depth` products fits in 32 bits. */
function largestEntry(depth: usize): f32 {
  return floor<f32>(sqrt<f32>(2.1e9 / <f32>(depth + 1)));
}

/** x · factor, rounded. Adding 1.5 · 2^23 leaves the whole number in the low bits. */
function rounded(x: v128, factor: v128): v128 {
  return i32x4.sub(fma(x, factor, splat(12582912)), splat(12582912));
}

function paired(low: v128, high: v128): v128 {
  return v128.or(v128.and(low, i32x4.splat(0xffff)), i32x4.shl(high, 16));
}

function larger(largest: v128, x: v128): v128 {
  // The bits of floats without a sign are ordered as whole numbers are, and compare sooner.
  return i32x4.max_s(largest, v128.and(x, i32x4.splat(0x7fffffff)));
}

/** Entry [k][j] lies at from + k · step + j · apart. Columns from `width` on are zeros. */
export function packFixedPanel(
  from: usize,
  step: usize,
  apart: usize,
  width: i32,
  depth: usize,
  panel: usize,
): void {
  const end = from + depth * step;
  const across = 4 * apart;
  let left = splat(LEAST);
  let right = splat(LEAST);
  for (let at = from; at !== end; at += step) {
    left = larger(left, loadColumns(at, apart, width));
    right = larger(right, loadColumns(at + across, apart, width - 4));
  }
  const top = splat(largestEntry(depth));
  v128.store(panel, f32x4.div(left, top));
  v128.store(panel, f32x4.div(right, top), 16);
  left = f32x4.div(top, left);
  right = f32x4.div(top, right);
  for (let k: usize = 0; k < depth; k += 2) {
    const at = from + k * step;
    const next = k + 1 < depth ? width : 0;
    panel += 32;
    v128.store(
      panel,
      paired(
        rounded(loadColumns(at, apart, width), left),
        rounded(loadColumns(at + step, apart, next), left),
      ),
    );
    v128.store(
      panel,
      paired(
        rounded(loadColumns(at + across, apart, width - 4), right),
        rounded(loadColumns(at + step + across, apart, next - 4), right),
      ),
      16,
    );
  }
}

/** Writes a row of A as its scale and then its entries, and needs room for 4 + 2 · depth + 14 bytes. */
export function packFixedRow(from: usize, depth: usize, to: usize): void {
  let largest = splat(LEAST);
  for (let k: usize = 0; k < depth; k += 4)
    largest = larger(largest, loadColumns(from + k * 4, 4, <i32>(depth - k)));
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 2, 3, 0, 1));
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 1, 0, 3, 2));
  const factor = f32x4.div(splat(largestEntry(depth)), largest);
  store<f32>(to, 1 / f32x4.extract_lane(factor, 0));
  // What lies past the end meets only zeros of the panel.
  for (let k: usize = 0; k < depth; k += 8) {
    const at = from + k * 4;
    v128.store(
      to + k * 2,
      i16x8.narrow_i32x4_s(rounded(v128.load(at), factor), rounded(v128.load(at, 16), factor)),
      4,
    );
  }
}

function addRow(c: usize, left: v128, right: v128, rowScale: usize, panel: usize): void {
  const scale = v128.load32_splat(rowScale);
  v128.store(c, fma(f32x4.convert_i32x4_s(left), f32x4.mul(scale, v128.load(panel)), v128.load(c)));
  v128.store(
    c,
    fma(f32x4.convert_i32x4_s(right), f32x4.mul(scale, v128.load(panel, 16)), v128.load(c, 16)),
    16,
  );
}

/** C += A · panel for up to four rows. Row i has its scale at a + i · aRow, and its pairs `aStep` apart after that. */
export function fixedTile(
  a: usize,
  aRow: usize,
  aStep: usize,
  panel: usize,
  depth: usize,
  c: usize,
  cRow: usize,
  last: usize,
): void {
  let left0 = splat(0);
  let right0 = left0;
  let left1 = left0;
  let right1 = left0;
  let left2 = left0;
  let right2 = left0;
  let left3 = left0;
  let right3 = left0;
  const end = panel + fixedPanelBytes(depth) - 32;
  let pair = a;
  let at = panel;
  do {
    pair += aStep;
    const left = v128.load(at, 32);
    const right = v128.load(at, 48);
    let factor = v128.load32_splat(pair);
    left0 = i32x4.add(left0, i32x4.dot_i16x8_s(factor, left));
    right0 = i32x4.add(right0, i32x4.dot_i16x8_s(factor, right));
    factor = v128.load32_splat(pair + aRow);
    left1 = i32x4.add(left1, i32x4.dot_i16x8_s(factor, left));
    right1 = i32x4.add(right1, i32x4.dot_i16x8_s(factor, right));
    factor = v128.load32_splat(pair + 2 * aRow);
    left2 = i32x4.add(left2, i32x4.dot_i16x8_s(factor, left));
    right2 = i32x4.add(right2, i32x4.dot_i16x8_s(factor, right));
    factor = v128.load32_splat(pair + 3 * aRow);
    left3 = i32x4.add(left3, i32x4.dot_i16x8_s(factor, left));
    right3 = i32x4.add(right3, i32x4.dot_i16x8_s(factor, right));
    at += 32;
  } while (at !== end);
  addRow(c, left0, right0, a, panel);
  if (last > 0) addRow(c + cRow, left1, right1, a + aRow, panel);
  if (last > 1) addRow(c + 2 * cRow, left2, right2, a + 2 * aRow, panel);
  if (last > 2) addRow(c + 3 * cRow, left3, right3, a + 3 * aRow, panel);
}
