/** a · b + c */
export function fma(a: v128, b: v128, c: v128): v128 {
  return f32x4.relaxed_madd(a, b, c);
}

export function splat(x: f32): v128 {
  return f32x4.splat(x);
}

/** Adding 1.5 · 2^23 rounds to a whole number, which then stands in the low bits. */
export const ROUNDER: f32 = 12582912;

/** top / (1 + 2^x), to within 1e-6. 2^x = 2^n · 2^f, with n whole and 2^f from a minimax polynomial. */
function logistic(x: v128, top: f32): v128 {
  const bounded = f32x4.pmin(f32x4.pmax(x, splat(-44)), splat(44));
  const shifted = f32x4.add(bounded, splat(ROUNDER));
  const f = f32x4.sub(bounded, f32x4.sub(shifted, splat(ROUNDER)));
  let series = fma(f, splat(0.0095828531), splat(0.055906425));
  series = fma(f, series, splat(0.24024099));
  series = fma(f, series, splat(0.69312419));
  series = fma(f, series, splat(1));
  return f32x4.div(splat(top), f32x4.add(splat(1), i32x4.add(series, i32x4.shl(shifted, 23))));
}

export function sigmoid(x: v128): v128 {
  return logistic(f32x4.mul(x, splat(-(<f32>Math.LOG2E))), 1);
}

export function tanh(x: v128): v128 {
  return f32x4.sub(logistic(f32x4.mul(x, splat(-2 * <f32>Math.LOG2E)), 2), splat(1));
}

/** The slope of the sigmoid where its value is y. */
export function sigmoidSlope(y: v128): v128 {
  return f32x4.relaxed_nmadd(y, y, y);
}

/** The slope of tanh where its value is y. */
export function tanhSlope(y: v128): v128 {
  return f32x4.relaxed_nmadd(y, y, splat(1));
}

/** Four floats that lie `apart` bytes from each other. Only the first `count` are read; the rest are zeros. */
export function loadColumns(from: usize, apart: usize, count: i32): v128 {
  if (apart === 4 && count >= 4) return v128.load(from);
  let columns = splat(0);
  if (count > 0) columns = v128.load32_lane(from, columns, 0);
  if (count > 1) columns = v128.load32_lane(from + apart, columns, 1);
  if (count > 2) columns = v128.load32_lane(from + 2 * apart, columns, 2);
  if (count > 3) columns = v128.load32_lane(from + 3 * apart, columns, 3);
  return columns;
}

/** Stores the first `count` lanes, if any. */
export function storeSome(to: usize, values: v128, count: i32): void {
  if (count >= 4) {
    v128.store(to, values);
  } else if (count >= 2) {
    v128.store64_lane(to, values, 0);
    if (count === 3) v128.store32_lane(to + 8, values, 2);
  } else if (count === 1) {
    v128.store32_lane(to, values, 0);
  }
}

/** Where a part of `count` things begins, on a multiple of `unit`; part `parts` begins at the end. */
export function partStart(part: usize, parts: usize, count: usize, unit: usize = 1): usize {
  const units = (count + unit - 1) / unit;
  return min(count, <usize>((<u64>units * <u64>part) / <u64>parts) * unit);
}

/** Entry `index` of an array of 32-bit whole numbers. */
export function entry(array: usize, index: usize): usize {
  return load<u32>(array + index * 4);
}
