// Rows of any size. They are read in whole vectors, which every allocation leaves room for.
// memory.copy and memory.fill go word by word on shared memory, so they are not used.
import { entry, fma, splat, storeSome } from './vector';

/** to = weight · from */
export function copy(to: usize, from: usize, size: usize, weight: f32 = 1): void {
  const weights = splat(weight);
  const end = to + size * 4;
  for (; to + 64 <= end; to += 64, from += 64) {
    v128.store(to, f32x4.mul(v128.load(from), weights));
    v128.store(to, f32x4.mul(v128.load(from, 16), weights), 16);
    v128.store(to, f32x4.mul(v128.load(from, 32), weights), 32);
    v128.store(to, f32x4.mul(v128.load(from, 48), weights), 48);
  }
  for (; to < end; to += 16, from += 16)
    storeSome(to, f32x4.mul(v128.load(from), weights), <i32>(end - to) >> 2);
}

/** to += weight · from */
export function addScaled(to: usize, from: usize, weight: f32, size: usize): void {
  const weights = splat(weight);
  const end = to + size * 4;
  for (; to + 64 <= end; to += 64, from += 64) {
    v128.store(to, fma(v128.load(from), weights, v128.load(to)));
    v128.store(to, fma(v128.load(from, 16), weights, v128.load(to, 16)), 16);
    v128.store(to, fma(v128.load(from, 32), weights, v128.load(to, 32)), 32);
    v128.store(to, fma(v128.load(from, 48), weights, v128.load(to, 48)), 48);
  }
  for (; to < end; to += 16, from += 16)
    storeSome(to, fma(v128.load(from), weights, v128.load(to)), <i32>(end - to) >> 2);
}

export function clear(to: usize, size: usize): void {
  const whole = (size & ~3) * 4;
  for (let at: usize = 0; at < whole; at += 16) v128.store(to + at, splat(0));
  storeSome(to + whole, splat(0), <i32>size & 3);
}

export function dot(a: usize, b: usize, size: usize): f32 {
  const whole = (size & ~3) * 4;
  const tail = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(<i32>size & 3));
  let sums = v128.and(f32x4.mul(v128.load(a + whole), v128.load(b + whole)), tail);
  for (let at: usize = 0; at < whole; at += 16)
    sums = fma(v128.load(a + at), v128.load(b + at), sums);
  sums = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
}

/**
 * to = Σ weight · table[index] over so many entries, sixteen columns at a time. Weights lie
 * `weightStep` apart. Without `indices`, the entries are the first rows, each with a weight of 1.
 */
export function sumRows(
  to: usize,
  size: usize,
  table: usize,
  tableRow: usize,
  entries: usize,
  indices: usize = 0,
  weights: usize = 0,
  weightStep: usize = 4,
): void {
  for (let at: usize = 0; at < size * 4; at += 64) {
    let first = splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let e: usize = 0; e < entries; e++) {
      const from = table + at + (indices === 0 ? e : entry(indices, e)) * tableRow;
      const weight = indices === 0 ? splat(1) : v128.load32_splat(weights + e * weightStep);
      first = fma(v128.load(from), weight, first);
      second = fma(v128.load(from, 16), weight, second);
      third = fma(v128.load(from, 32), weight, third);
      fourth = fma(v128.load(from, 48), weight, fourth);
    }
    const left = <i32>(size - at / 4);
    storeSome(to + at, first, left);
    storeSome(to + at + 16, second, left - 4);
    storeSome(to + at + 32, third, left - 8);
    storeSome(to + at + 48, fourth, left - 12);
  }
}
