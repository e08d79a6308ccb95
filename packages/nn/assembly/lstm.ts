// One row of an LSTM. `gates` holds (i, g, f, o), the state (h, c), and the memo (c before, tanh c).
//   c = σ(f + 1) · c + σ(i) · tanh(g)      h = σ(o) · tanh(c)
import { fma, sigmoid, sigmoidSlope, splat, tanh, tanhSlope } from './vector';

/** `size` is the bytes of one gate. Leaves the activated gates in place. */
export function lstmForward(gates: usize, memo: usize, state: usize, size: usize): void {
  let gate = gates;
  do {
    v128.store(gate, sigmoid(v128.load(gate)));
    v128.store(gate + size, tanh(v128.load(gate + size)));
    v128.store(gate + 2 * size, sigmoid(f32x4.add(v128.load(gate + 2 * size), splat(1))));
    v128.store(gate + 3 * size, sigmoid(v128.load(gate + 3 * size)));
    gate += 16;
  } while (gate < gates + size);
  let at: usize = 0;
  do {
    gate = gates + at;
    const before = v128.load(state + size + at);
    const cell = fma(
      v128.load(gate + 2 * size),
      before,
      f32x4.mul(v128.load(gate), v128.load(gate + size)),
    );
    const squashed = tanh(cell);
    v128.store(memo + at, before);
    v128.store(memo + size + at, squashed);
    v128.store(state + size + at, cell);
    v128.store(state + at, f32x4.mul(v128.load(gate + 3 * size), squashed));
    at += 16;
  } while (at < size);
}

/** Replaces the gates by their gradient, and takes `dState` one step back but for the product with U. */
export function lstmBackward(gates: usize, memo: usize, dState: usize, size: usize): void {
  let at: usize = 0;
  do {
    const gate = gates + at;
    const input = v128.load(gate);
    const candidate = v128.load(gate + size);
    const forget = v128.load(gate + 2 * size);
    const output = v128.load(gate + 3 * size);
    const squashed = v128.load(memo + size + at);
    const dHidden = v128.load(dState + at);
    const dCell = fma(
      f32x4.mul(dHidden, output),
      tanhSlope(squashed),
      v128.load(dState + size + at),
    );
    v128.store(gate, f32x4.mul(f32x4.mul(dCell, candidate), sigmoidSlope(input)));
    v128.store(gate + size, f32x4.mul(f32x4.mul(dCell, input), tanhSlope(candidate)));
    v128.store(
      gate + 2 * size,
      f32x4.mul(f32x4.mul(dCell, v128.load(memo + at)), sigmoidSlope(forget)),
    );
    v128.store(gate + 3 * size, f32x4.mul(f32x4.mul(dHidden, squashed), sigmoidSlope(output)));
    v128.store(dState + size + at, f32x4.mul(dCell, forget));
    v128.store(dState + at, splat(0));
    at += 16;
  } while (at < size);
}
