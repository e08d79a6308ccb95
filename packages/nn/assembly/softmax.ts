// A softmax over each segment's entries (see pool.ts). An entry's score for a head is
// leaky(keys[index, head] + queries[segment, head]), and `queries` may be 0.
import { clear } from './rows';
import { entry, partStart, sigmoid, splat } from './vector';

function score(
  keys: usize,
  queries: usize,
  index: usize,
  segment: usize,
  heads: usize,
  head: usize,
): f32 {
  const key = load<f32>(keys + (index * heads + head) * 4);
  return queries === 0 ? key : key + load<f32>(queries + (segment * heads + head) * 4);
}

/** e^x = σ(x) / (1 - σ(x)), in place. It keeps its precision for x ≤ 0. */
function exponentiate(from: usize, end: usize): void {
  let at = from;
  for (; at + 16 <= end; at += 16) {
    const chance = sigmoid(v128.load(at));
    v128.store(at, f32x4.div(chance, f32x4.sub(splat(1), chance)));
  }
  for (; at < end; at += 4) {
    const chance = f32x4.extract_lane(sigmoid(v128.load32_splat(at)), 0);
    store<f32>(at, chance / (1 - chance));
  }
}

/** `leak` lies from 0 to 1. */
export function softmax(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  segments: usize,
  heads: usize,
  leak: f32,
  keys: usize,
  queries: usize,
  shares: usize,
): void {
  const first = partStart(part, parts, segments);
  const end = partStart(part + 1, parts, segments);
  const row = heads * 4;
  for (let s = first; s < end; s++) {
    const from = entry(starts, s);
    const to = entry(starts, s + 1);
    for (let head: usize = 0; head < heads; head++) {
      const column = shares + head * 4;
      let highest = splat(-Infinity);
      for (let e = from; e < to; e++) {
        const raw = splat(score(keys, queries, entry(indices, e), s, heads, head));
        const bent = f32x4.pmax(raw, f32x4.mul(raw, splat(leak)));
        highest = f32x4.pmax(highest, bent);
        v128.store32_lane(column + e * row, bent, 0);
      }
      const shift = f32x4.extract_lane(highest, 0);
      for (let e = from; e < to; e++)
        store<f32>(column + e * row, load<f32>(column + e * row) - shift);
    }
  }
  exponentiate(shares + entry(starts, first) * row, shares + entry(starts, end) * row);
  for (let s = first; s < end; s++) {
    const to = shares + entry(starts, s + 1) * row;
    for (let head: usize = 0; head < heads; head++) {
      const from = shares + entry(starts, s) * row + head * 4;
      let total: f32 = 0;
      for (let at = from; at < to; at += row) total += load<f32>(at);
      const scale = <f32>1 / total;
      for (let at = from; at < to; at += row) store<f32>(at, load<f32>(at) * scale);
    }
  }
}

/** It runs as one part, because segments share their keys. */
export function softmaxGradient(
  _part: usize,
  _parts: usize,
  starts: usize,
  indices: usize,
  segments: usize,
  heads: usize,
  leak: f32,
  keys: usize,
  queries: usize,
  shares: usize,
  dShares: usize,
  keyRows: usize,
  dKeys: usize,
  dQueries: usize,
): void {
  clear(dKeys, keyRows * heads);
  for (let s: usize = 0; s < segments; s++) {
    const from = entry(starts, s);
    const to = entry(starts, s + 1);
    for (let head: usize = 0; head < heads; head++) {
      let mean: f32 = 0;
      let total: f32 = 0;
      for (let e = from; e < to; e++) {
        const at = (e * heads + head) * 4;
        mean += load<f32>(shares + at) * load<f32>(dShares + at);
      }
      for (let e = from; e < to; e++) {
        const at = (e * heads + head) * 4;
        const index = entry(indices, e);
        // Without a branch, as the sign is as good as random.
        const positive = <f32>(<i32>(score(keys, queries, index, s, heads, head) >= 0));
        const slope = leak + (1 - leak) * positive;
        const change = load<f32>(shares + at) * (load<f32>(dShares + at) - mean) * slope;
        const key = dKeys + (index * heads + head) * 4;
        store<f32>(key, load<f32>(key) + change);
        total += change;
      }
      if (queries !== 0) store<f32>(dQueries + (s * heads + head) * 4, total);
    }
  }
}
