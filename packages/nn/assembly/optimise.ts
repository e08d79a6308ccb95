import { entry, fma, partStart, splat } from './vector';

/** Adam's step for four values, or for the first alone. The two moments lie `apart` bytes on, in turn. */
function adam(value: usize, apart: usize, slope: v128, rate: f32, pull: f32, alone: bool): void {
  // The offset keeps unused moments out of the subnormal range, where arithmetic is slow.
  const g = f32x4.add(fma(v128.load(value), splat(pull), slope), splat(1e-15));
  const m = fma(v128.load(value + apart), splat(0.9), f32x4.mul(g, splat(0.1)));
  const v = fma(
    v128.load(value + 2 * apart),
    splat(0.999),
    f32x4.mul(f32x4.mul(g, g), splat(0.001)),
  );
  const moved = fma(
    f32x4.div(m, f32x4.add(f32x4.sqrt(v), splat(1e-9))),
    splat(-rate),
    v128.load(value),
  );
  if (alone) {
    store<f32>(value, f32x4.extract_lane(moved, 0));
    store<f32>(value + apart, f32x4.extract_lane(m, 0));
    store<f32>(value + 2 * apart, f32x4.extract_lane(v, 0));
  } else {
    v128.store(value, moved);
    v128.store(value + apart, m);
    v128.store(value + 2 * apart, v);
  }
}

/**
 * Row r of the gradient belongs to row indices[r] of the values, or to row r if `indices` is 0.
 * `pull` times the values is added to it.
 */
export function adamStep(
  part: usize,
  parts: usize,
  values: usize,
  apart: usize,
  gradient: usize,
  indices: usize,
  rows: usize,
  width: usize,
  rate: f32,
  pull: f32,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    const to = values + (indices === 0 ? row : entry(indices, row)) * width * 4;
    const from = gradient + row * width * 4;
    let at: usize = 0;
    if (at + 16 <= width * 4)
      do {
        adam(to + at, apart, v128.load(from + at), rate, pull, false);
        at += 16;
      } while (at + 16 <= width * 4);
    for (; at < width * 4; at += 4)
      adam(to + at, apart, v128.load32_splat(from + at), rate, pull, true);
  }
}

/** values *= keep, then average += share · (values - average). */
export function decayAndAverage(
  part: usize,
  parts: usize,
  values: usize,
  average: usize,
  size: usize,
  keep: f32,
  share: f32,
): void {
  const vectors = (size + 3) / 4;
  const end = partStart(part + 1, parts, vectors) * 16;
  for (let at = partStart(part, parts, vectors) * 16; at < end; at += 16) {
    const value = f32x4.mul(v128.load(values + at), splat(keep));
    const old = v128.load(average + at);
    v128.store(values + at, value);
    v128.store(average + at, fma(f32x4.sub(value, old), splat(share), old));
  }
}
