// A strip holds four rows of A or four columns of B as bytes: a vector of their scales, one of what
// their sums start from, and then four entries of each line to a vector.
//
// The tile sums entries 0 and 1 of each four, and apart from them entries 2 and 3, in 16 bits. A sum
// is at most the product of its operands' lengths, so bounding those makes it end within range,
// whatever it wraps to on the way. One operand must lie from 0 to 127: A is stored with 64 added,
// and B's start takes that off again.
import { fma, ROUNDER, splat } from './vector';

const A_OFFSET: i8 = 64;
const A_LARGEST: f32 = 63;
const B_LENGTH: f32 = 127;
const LEAST_SQUARE: f32 = 1e-28;

export function stripBytes(depth: usize): usize {
  return 32 + ((depth + 3) / 4) * 16;
}

/** What B leaves for A's length, as rounding adds up to 0.5 to each entry of both. */
export function lengthOfA(depth: usize): f32 {
  const rounding = <f32>0.5 * sqrt<f32>(<f32>(depth / 2 + 2));
  return 32767 / (B_LENGTH + rounding) - rounding;
}

/** The bits of floats without a sign are ordered as whole numbers are, and compare sooner. */
function larger(a: v128, b: v128): v128 {
  return i32x4.max_u(a, b);
}

function together(a: v128, b: v128, sum: bool): v128 {
  return sum ? f32x4.add(a, b) : larger(a, b);
}

/** For each line, the larger of entries 0 and 1 put together and entries 2 and 3 put together. */
function byLine(a: v128, b: v128, c: v128, d: v128, along: bool, sum: bool): v128 {
  if (!along) return larger(together(a, b, sum), together(c, d, sum));
  const ab = together(f32x4.shuffle(a, b, 0, 2, 4, 6), f32x4.shuffle(a, b, 1, 3, 5, 7), sum);
  const cd = together(f32x4.shuffle(c, d, 0, 2, 4, 6), f32x4.shuffle(c, d, 1, 3, 5, 7), sum);
  return larger(f32x4.shuffle(ab, cd, 0, 2, 4, 6), f32x4.shuffle(ab, cd, 1, 3, 5, 7));
}

function magnitude(x: v128): v128 {
  return v128.and(x, i32x4.splat(0x7fffffff));
}

function rounded(at: usize, factor: v128): v128 {
  return i32x4.sub(fma(v128.load(at), factor, splat(ROUNDER)), splat(ROUNDER));
}

/**
 * Entry k of line j lies at from + k · step + j · apart, one of the two being 4, and `depth` is at
 * least 4. A panel of B is two strips whose vectors alternate. Callers inline it with a constant `ofB`.
 */
export function packStrip(
  from: usize,
  step: usize,
  apart: usize,
  lines: usize,
  depth: usize,
  to: usize,
  ofB: bool,
  length: f32 = B_LENGTH,
): void {
  // Four vectors are read at a time: one along each line, or one across the lines for each of four entries.
  const along = step === 4;
  const second = along ? min<usize>(1, lines - 1) * apart : step;
  const third = along ? min<usize>(2, lines - 1) * apart : 2 * step;
  const fourth = along ? min<usize>(3, lines - 1) * apart : 3 * step;
  // The last four entries may overlap those before them, so both loops begin there.
  const last = from + (depth - 4) * step;
  const fours = (depth + 3) / 4;

  let sum0 = splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let top0 = sum0;
  let top1 = sum0;
  let top2 = sum0;
  let top3 = sum0;
  let at = last;
  let next = from;
  let left = fours;
  do {
    const x0 = v128.load(at);
    const x1 = v128.load(at + second);
    const x2 = v128.load(at + third);
    const x3 = v128.load(at + fourth);
    sum0 = fma(x0, x0, sum0);
    sum1 = fma(x1, x1, sum1);
    sum2 = fma(x2, x2, sum2);
    sum3 = fma(x3, x3, sum3);
    if (!ofB) {
      top0 = larger(top0, magnitude(x0));
      top1 = larger(top1, magnitude(x1));
      top2 = larger(top2, magnitude(x2));
      top3 = larger(top3, magnitude(x3));
    }
    at = next;
    next += 4 * step;
  } while (--left);
  const squares = larger(byLine(sum0, sum1, sum2, sum3, along, true), splat(LEAST_SQUARE));
  let scales = f32x4.mul(f32x4.sqrt(squares), splat(1 / length));
  if (!ofB) {
    const tops = byLine(top0, top1, top2, top3, along, false);
    scales = larger(scales, f32x4.mul(tops, splat(1 / A_LARGEST)));
  }
  v128.store(to, scales);

  const factors = f32x4.div(splat(1), scales);
  const factor0 = along ? f32x4.shuffle(factors, factors, 0, 0, 0, 0) : factors;
  const factor1 = along ? f32x4.shuffle(factors, factors, 1, 1, 1, 1) : factors;
  const factor2 = along ? f32x4.shuffle(factors, factors, 2, 2, 2, 2) : factors;
  const factor3 = along ? f32x4.shuffle(factors, factors, 3, 3, 3, 3) : factors;
  const order = along
    ? i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
    : i8x16(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
  const pitch: usize = ofB ? 32 : 16;
  const end = to + (2 + fours) * pitch;
  let put = to + 2 * pitch;
  let start = splat(0);
  at = last;
  next = from;
  do {
    const bytes = i8x16.relaxed_swizzle(
      i8x16.narrow_i16x8_s(
        i16x8.narrow_i32x4_s(rounded(at, factor0), rounded(at + second, factor1)),
        i16x8.narrow_i32x4_s(rounded(at + third, factor2), rounded(at + fourth, factor3)),
      ),
      order,
    );
    v128.store(put, ofB ? bytes : i8x16.add(bytes, i8x16.splat(A_OFFSET)));
    if (ofB) start = i16x8.sub(start, offsetTimes(bytes));
    at = next;
    next += 4 * step;
    put += pitch;
  } while (put !== end);
  if (!ofB) return;

  // Entries that came twice count once.
  const twice = v128.andnot(v128.load(to, 64), i32x4.splat(-1 << (8 * (-(<i32>depth) & 3))));
  v128.store(to, v128.xor(v128.load(to, 64), twice), 64);
  v128.store(to, i16x8.add(start, offsetTimes(twice)), 32);
}

function offsetTimes(bytes: v128): v128 {
  return v128.relaxed_dot<i16>(bytes, i8x16.splat(A_OFFSET));
}
