// Each of these leaves a loss for each row or segment, and the slopes of their sum.
import { clear, copy } from './rows';
import { entry, partStart, sigmoid, splat } from './vector';

const SQUARED: usize = 0;
const HUBER: usize = 1;

/** The smooth Huber loss is like the squared error below this, and like the absolute error above. */
const HUBER_BEND: f32 = 0.1;
/** Beyond this a logit counts as certain, which keeps each loss finite. */
const CERTAIN: f32 = 27;

/**
 * The loss of p = σ(logit) against targets from 0 to 1, for one column of logits, whose rows lie
 * `step` apart. `kind` is 0 for the squared error, 1 for Huber's and 2 for cross-entropy.
 */
export function sigmoidLoss(
  part: usize,
  parts: usize,
  kind: usize,
  rows: usize,
  step: usize,
  logits: usize,
  targets: usize,
  weight: f32,
  losses: usize,
  slopes: usize,
): void {
  const end = partStart(part + 1, parts, rows, 16);
  for (let row = partStart(part, parts, rows, 16); row < end; row++) {
    const target = load<f32>(targets + row * 4);
    const logit = min(max(load<f32>(logits + row * step), -CERTAIN), CERTAIN);
    const p = f32x4.extract_lane(sigmoid(splat(logit)), 0);
    const error = p - target;
    let loss: f32;
    let slope: f32;
    if (kind === SQUARED) {
      loss = error * error;
      slope = 2 * error * p * (1 - p);
    } else if (kind === HUBER) {
      const length = sqrt(error * error + HUBER_BEND * HUBER_BEND);
      loss = length - HUBER_BEND;
      slope = (error / length) * p * (1 - p);
    } else {
      // log(1 - p) = log p - logit
      loss = (1 - target) * logit - Mathf.log(p);
      slope = error;
    }
    // A missing target is NaN.
    const counted = target >= 0;
    store<f32>(losses + row * step, counted ? weight * loss : 0);
    store<f32>(slopes + row * step, counted ? weight * slope : 0);
  }
}

/** weight · ‖ααᵀ - I‖² for each segment (see pool.ts), where α has a row of shares for each head. */
export function headOverlap(
  part: usize,
  parts: usize,
  starts: usize,
  segments: usize,
  heads: usize,
  shares: usize,
  weight: f32,
  losses: usize,
  slopes: usize,
): void {
  const row = heads * 4;
  const last = partStart(part + 1, parts, segments);
  for (let segment = partStart(part, parts, segments); segment < last; segment++) {
    const first = entry(starts, segment) * row;
    const end = entry(starts, segment + 1) * row;
    clear(slopes + first, (end - first) / 4);
    let total: f32 = 0;
    for (let a: usize = 0; a < row; a += 4) {
      for (let b: usize = 0; b < row; b += 4) {
        let excess: f32 = a === b ? -1 : 0;
        for (let at = shares + first; at < shares + end; at += row)
          excess += load<f32>(at + a) * load<f32>(at + b);
        total += excess * excess;
        for (let at = first; at < end; at += row) {
          const change = weight * 4 * excess * load<f32>(shares + at + b);
          store<f32>(slopes + at + a, load<f32>(slopes + at + a) + change);
        }
      }
    }
    store<f32>(losses + segment * 4, weight * total);
  }
}

/** In place, by the float at `factor`. It runs as one part. */
export function scaleBy(
  _part: usize,
  _parts: usize,
  values: usize,
  size: usize,
  factor: usize,
): void {
  copy(values, values, size, load<f32>(factor));
}
