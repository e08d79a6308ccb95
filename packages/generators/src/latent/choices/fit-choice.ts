import type { Counts } from '../census.js';
import { workspace } from '../kernels.js';
import type { Observations } from './observations.js';
import { overallWeights, shrunkWeights } from './weights.js';

/**
 * Holds each observation's chances, which start equal. The function multiplies them by a change to
 * the weights of factor `f`, and sums the new chances by the classes of factor `next`.
 */
function chancesOf({ choice: { outcomes, weights }, classes, count }: Observations) {
  const width = 4 * Math.ceil(outcomes / 4);
  const cells = Math.max(...weights.map(({ length }) => length));
  const { kernels, chances, change, expected, from, to } = workspace({
    chances: [Float32Array, count * width],
    change: [Float32Array, cells],
    expected: [Float64Array, cells],
    from: [Int32Array, count],
    to: [Int32Array, count],
  });
  for (let i = 0; i < count * width; i += width) {
    for (let k = 0; k < outcomes; k++) chances[i + k] = 1;
  }
  const addresses = [chances, from, change, to, expected].map(({ byteOffset }) => byteOffset);
  return (f: number, by: Float64Array, next: number): Float64Array => {
    change.set(by);
    from.set(classes[f].subarray(0, count));
    to.set(classes[next].subarray(0, count));
    const sums = expected.subarray(0, weights[next].length).fill(0);
    kernels.reweigh(count, outcomes, ...addresses);
    return sums;
  };
}

/**
 * Iterative proportional fitting: adjusts one factor after another, until the choice would give
 * the target shares of outcomes in each class if it were made on the observed occasions.
 */
export function fitChoice(seen: Observations, targets: readonly Counts[], sweeps: number): void {
  if (seen.count === 0) return;
  const { outcomes, weights } = seen.choice;
  const reweigh = chancesOf(seen);
  let expected: Float64Array = new Float64Array();
  weights.forEach((own, f) => {
    if (f === 0 || own.some((weight) => weight !== 1)) expected = reweigh(f, own, 0);
  });

  for (let step = 0; step < sweeps * weights.length; step++) {
    const f = step % weights.length;
    const old = weights[f];
    const updated =
      f === 0
        ? overallWeights(old, expected, targets[f])
        : shrunkWeights(old, expected, targets[f], outcomes);
    // `updated` becomes the change.
    for (let cell = 0; cell < old.length; cell++) {
      const weight = updated[cell];
      updated[cell] = weight && weight / old[cell];
      old[cell] = weight;
    }
    expected = reweigh(f, updated, (f + 1) % weights.length);
  }
}
