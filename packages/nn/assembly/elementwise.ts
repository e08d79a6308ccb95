// These run to the end of the last vector, which every allocation leaves room for.
import { fma, partStart, sigmoid, sigmoidSlope, splat, tanhSlope } from './vector';

const NONE: usize = 0;
const RELU: usize = 1;
const TANH: usize = 2;

function firstByte(part: usize, parts: usize, size: usize): usize {
  return partStart(part, parts, (size + 3) / 4) * 16;
}

/** In place. `kind` is 0 for none, 1 for ReLU, 2 for tanh and 3 for the sigmoid. */
export function activateRange(kind: usize, values: usize, size: usize): void {
  const end = values + size * 4;
  let at = values;
  if (kind === RELU) {
    for (; at < end; at += 16) v128.store(at, f32x4.pmax(v128.load(at), splat(0)));
  } else if (kind !== NONE) {
    // tanh x = 2 σ(2 x) - 1
    const stretch = splat(kind === TANH ? 2 : 1);
    const shift = splat(kind === TANH ? -1 : 0);
    do {
      v128.store(at, fma(sigmoid(f32x4.mul(v128.load(at), stretch)), stretch, shift));
      at += 16;
    } while (at < end);
  }
}

/** to = a · b or a + b, value by value. */
export function combine(
  part: usize,
  parts: usize,
  product: bool,
  a: usize,
  b: usize,
  to: usize,
  size: usize,
): void {
  const end = firstByte(part + 1, parts, size);
  for (let at = firstByte(part, parts, size); at < end; at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    v128.store(to + at, product ? f32x4.mul(x, y) : f32x4.add(x, y));
  }
}

export function activateGradient(
  part: usize,
  parts: usize,
  kind: usize,
  outputs: usize,
  dOutputs: usize,
  dInputs: usize,
  size: usize,
): void {
  const end = firstByte(part + 1, parts, size);
  for (let at = firstByte(part, parts, size); at < end; at += 16) {
    const y = v128.load(outputs + at);
    const dy = v128.load(dOutputs + at);
    if (kind === RELU) v128.store(dInputs + at, v128.and(dy, f32x4.gt(y, splat(0))));
    else v128.store(dInputs + at, f32x4.mul(dy, kind === TANH ? tanhSlope(y) : sigmoidSlope(y)));
  }
}

/** The mask is a hash of the seed and the position, so the gradient can draw it again. */
export function dropout(
  part: usize,
  parts: usize,
  from: usize,
  to: usize,
  size: usize,
  rate: f32,
  seed: i32,
): void {
  const threshold = i32x4.splat(<i32>(rate * 16777216));
  const scale = splat(1 / (1 - rate));
  const end = firstByte(part + 1, parts, size);
  let at = firstByte(part, parts, size);
  if (at === end) return;
  let position = i32x4.add(i32x4.splat(seed + <i32>(at / 4)), i32x4(0, 1, 2, 3));
  do {
    let hash = i32x4.mul(v128.xor(position, i32x4.shr_u(position, 16)), i32x4.splat(0x7feb352d));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 15)), i32x4.splat(0x846ca68b));
    const dropped = i32x4.lt_s(i32x4.shr_u(hash, 8), threshold);
    v128.store(to + at, v128.andnot(f32x4.mul(v128.load(from + at), scale), dropped));
    position = i32x4.add(position, i32x4.splat(4));
    at += 16;
  } while (at < end);
}
