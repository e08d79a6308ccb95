/** a · b + c */
export function fma(a: v128, b: v128, c: v128): v128 {
  return f32x4.relaxed_madd(a, b, c);
}

export function splat(x: f32): v128 {
  return f32x4.splat(x);
}

/** 1 / (1 + e^-x), to within 1e-6. e^-x = 2^n · 2^f, with n whole and 2^f from its Taylor series. */
export function sigmoid(x: v128): v128 {
  const bounded = f32x4.pmin(f32x4.pmax(x, splat(-30)), splat(30));
  const power = f32x4.mul(bounded, splat(-(<f32>Math.LOG2E)));
  // Adding 1.5 · 2^23 rounds to a whole number, which then stands in the low bits.
  const shifted = f32x4.add(power, splat(12582912));
  const f = f32x4.sub(power, f32x4.sub(shifted, splat(12582912)));
  let series = fma(f, splat(0.00133336), splat(0.00961813));
  series = fma(f, series, splat(0.05550411));
  series = fma(f, series, splat(0.24022651));
  series = fma(f, series, splat(<f32>Math.LN2));
  series = fma(f, series, splat(1));
  return f32x4.div(splat(1), f32x4.add(splat(1), i32x4.add(series, i32x4.shl(shifted, 23))));
}

export function tanh(x: v128): v128 {
  return fma(sigmoid(f32x4.add(x, x)), splat(2), splat(-1));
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

/** Where a part of `count` things begins; part `parts` begins at the end. */
export function partStart(part: usize, parts: usize, count: usize): usize {
  return <usize>((<u64>count * <u64>part) / <u64>parts);
}

// memory.copy and memory.fill go word by word on shared memory, so rows are moved with vectors.

export function copy(to: usize, from: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < size * 4; at += 4) store<f32>(to + at, load<f32>(from + at));
}

export function clear(to: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) v128.store(to + at, splat(0));
  for (; at < size * 4; at += 4) store<f32>(to + at, 0);
}

/** to += weight · from */
export function addScaled(to: usize, from: usize, weight: f32, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) {
    v128.store(to + at, fma(v128.load(from + at), splat(weight), v128.load(to + at)));
  }
  for (; at < size * 4; at += 4)
    store<f32>(to + at, load<f32>(to + at) + weight * load<f32>(from + at));
}

export function dot(a: usize, b: usize, size: usize): f32 {
  let sums = splat(0);
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) sums = fma(v128.load(a + at), v128.load(b + at), sums);
  let total =
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    f32x4.extract_lane(sums, 2) +
    f32x4.extract_lane(sums, 3);
  for (; at < size * 4; at += 4) total += load<f32>(a + at) * load<f32>(b + at);
  return total;
}

/** Entry `index` of an array of 32-bit whole numbers. */
export function entry(array: usize, index: usize): usize {
  return load<u32>(array + index * 4);
}
