// Weighted sums over segments. Segment s has the entries from starts[s] up to starts[s + 1], and
// each entry names a row of the values and has a share for each head.
import { addScaled, clear, dot, sumRows } from './rows';
import { entry, partStart } from './vector';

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
    const first = entry(starts, segment);
    const entries = entry(starts, segment + 1) - first;
    for (let head: usize = 0; head < heads; head++) {
      const to = out + (segment * heads + head) * width * 4;
      const weights = shares + (first * heads + head) * 4;
      inline.always(
        sumRows(to, width, values, width * 4, entries, indices + first * 4, weights, heads * 4),
      );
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
  // Entries often name only the last rows, so those before them all go to the first part.
  let lowest = rows;
  for (let e = entry(starts, 0); e < entry(starts, segments); e++)
    lowest = min(lowest, entry(indices, e));
  const first: usize = part === 0 ? 0 : lowest + partStart(part, parts, rows - lowest);
  const end = lowest + partStart(part + 1, parts, rows - lowest);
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
