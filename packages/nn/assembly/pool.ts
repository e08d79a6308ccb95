// Weighted sums over segments. Segment s has the entries from starts[s] up to starts[s + 1], and
// each entry names a row of the values and has a share for each head.
import { addScaled, clear, dot, entry, partStart } from './vector';

/** out[s, head] = Σ shares[entry, head] · values[index] */
export function pool(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  segments: usize,
  heads: usize,
  width: usize,
  shares: usize,
  values: usize,
  out: usize,
): void {
  const end = partStart(part + 1, parts, segments);
  for (let segment = partStart(part, parts, segments); segment < end; segment++) {
    const to = out + segment * heads * width * 4;
    clear(to, heads * width);
    for (let e = entry(starts, segment); e < entry(starts, segment + 1); e++) {
      const from = values + entry(indices, e) * width * 4;
      for (let head: usize = 0; head < heads; head++) {
        addScaled(to + head * width * 4, from, load<f32>(shares + (e * heads + head) * 4), width);
      }
    }
  }
}

/** Each part owns some rows of the values, and the entries that name them. */
export function poolGradient(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  segments: usize,
  heads: usize,
  width: usize,
  shares: usize,
  values: usize,
  rows: usize,
  dOut: usize,
  dShares: usize,
  dValues: usize,
): void {
  const first = partStart(part, parts, rows);
  const end = partStart(part + 1, parts, rows);
  clear(dValues + first * width * 4, (end - first) * width);
  for (let segment: usize = 0; segment < segments; segment++) {
    for (let e = entry(starts, segment); e < entry(starts, segment + 1); e++) {
      const index = entry(indices, e);
      if (index < first || index >= end) continue;
      for (let head: usize = 0; head < heads; head++) {
        const from = dOut + (segment * heads + head) * width * 4;
        const at = (e * heads + head) * 4;
        store<f32>(dShares + at, dot(from, values + index * width * 4, width));
        addScaled(dValues + index * width * 4, from, load<f32>(shares + at), width);
      }
    }
  }
}
