// One row of a GRU. `gates` holds (r, z, n) from the input, and the memo holds the same from h · U.
//   n = tanh(n_x + σ(r) · n_h)      h = n + σ(z) · (h - n)
import { fma, sigmoid, sigmoidSlope, tanh, tanhSlope } from './vector';

/** `size` is the bytes of one gate. Leaves the activated gates in place. */
export function gruForward(gates: usize, memo: usize, state: usize, size: usize): void {
  let at: usize = 0;
  do {
    const gate = gates + at;
    const reset = sigmoid(f32x4.add(v128.load(gate), v128.load(memo + at)));
    const keep = sigmoid(f32x4.add(v128.load(gate + size), v128.load(memo + size + at)));
    const candidate = tanh(fma(reset, v128.load(memo + 2 * size + at), v128.load(gate + 2 * size)));
    v128.store(gate, reset);
    v128.store(gate + size, keep);
    v128.store(gate + 2 * size, candidate);
    v128.store(state + at, fma(keep, f32x4.sub(v128.load(state + at), candidate), candidate));
    at += 16;
  } while (at < size);
}

/** Replaces the gates and the memo by their gradients, and takes `dState` one step back but for the product with U. */
export function gruBackward(
  gates: usize,
  memo: usize,
  before: usize,
  dState: usize,
  size: usize,
): void {
  let at: usize = 0;
  do {
    const gate = gates + at;
    const reset = v128.load(gate);
    const keep = v128.load(gate + size);
    const candidate = v128.load(gate + 2 * size);
    const dHidden = v128.load(dState + at);
    const dKept = f32x4.mul(dHidden, keep);
    const dCandidate = f32x4.mul(f32x4.sub(dHidden, dKept), tanhSlope(candidate));
    const dReset = f32x4.mul(
      f32x4.mul(dCandidate, v128.load(memo + 2 * size + at)),
      sigmoidSlope(reset),
    );
    const dKeep = f32x4.mul(
      f32x4.mul(dHidden, f32x4.sub(v128.load(before + at), candidate)),
      sigmoidSlope(keep),
    );
    v128.store(gate, dReset);
    v128.store(gate + size, dKeep);
    v128.store(gate + 2 * size, dCandidate);
    v128.store(memo + at, dReset);
    v128.store(memo + size + at, dKeep);
    v128.store(memo + 2 * size + at, f32x4.mul(dCandidate, reset));
    v128.store(dState + at, dKept);
    at += 16;
  } while (at < size);
}
