// out = [γ · a; (1 - γ) · b] row by row, with γ = σ(scoreA - scoreB).
import { copy, dot } from './rows';
import { partStart, sigmoid, splat } from './vector';

function shareOf(scoreA: usize, scoreB: usize, row: usize): f32 {
  const lead = load<f32>(scoreA + row * 4) - load<f32>(scoreB + row * 4);
  return f32x4.extract_lane(sigmoid(splat(lead)), 0);
}

export function weighPair(
  part: usize,
  parts: usize,
  rows: usize,
  width: usize,
  a: usize,
  b: usize,
  scoreA: usize,
  scoreB: usize,
  out: usize,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    const share = shareOf(scoreA, scoreB, row);
    const at = row * width * 4;
    copy(out + 2 * at, a + at, width, share);
    copy(out + 2 * at + width * 4, b + at, width, 1 - share);
  }
}

export function weighPairGradient(
  part: usize,
  parts: usize,
  rows: usize,
  width: usize,
  a: usize,
  b: usize,
  scoreA: usize,
  scoreB: usize,
  dOut: usize,
  dA: usize,
  dB: usize,
  dScoreA: usize,
  dScoreB: usize,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    const share = shareOf(scoreA, scoreB, row);
    const at = row * width * 4;
    const left = dOut + 2 * at;
    const right = left + width * 4;
    copy(dA + at, left, width, share);
    copy(dB + at, right, width, 1 - share);
    const dLead = (dot(left, a + at, width) - dot(right, b + at, width)) * share * (1 - share);
    store<f32>(dScoreA + row * 4, dLead);
    store<f32>(dScoreB + row * 4, -dLead);
  }
}
