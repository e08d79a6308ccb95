import { clamp } from '@knowtrace/core';
import type { Counts } from '../census.js';
import { workspace } from '../kernels.js';
import type { Observations } from './observations.js';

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

/** Scales `expected` so that each class has as many choices as its target, and gives those totals. */
function matchTotals(expected: Float64Array, target: Float64Array, outcomes: number): Float64Array {
  const totals = new Float64Array(expected.length / outcomes);
  for (let c = 0; c < totals.length; c++) {
    let [wanted, found] = [0, 0];
    for (let cell = c * outcomes; cell < (c + 1) * outcomes; cell++) {
      wanted += target[cell];
      found += expected[cell];
    }
    totals[c] = found > 0 ? Math.max(wanted, 0) : 0;
    for (let cell = c * outcomes; cell < (c + 1) * outcomes; cell++) {
      expected[cell] *= found > 0 ? totals[c] / found : 0;
    }
  }
  return totals;
}

/**
 * New weights for a factor, by empirical Bayes. With e the count expected without the factor,
 *   weight = 1 + (target / e - 1) × τ² / (τ² + 1/e + noise²/e²),
 * where τ², the true spread of an outcome's weights, is what chance and noise leave unexplained.
 * So a factor that tells nothing keeps weights of 1, and thin counts are not learnt by heart.
 */
function shrunkWeights(
  weights: Float64Array,
  expected: Float64Array,
  target: Counts,
  outcomes: number,
) {
  const { values, noise } = target;
  const totals = matchTotals(expected, values, outcomes);
  const updated = weights.slice();
  for (let k = 0; k < outcomes; k++) {
    let spread = 0.25;
    for (let round = 0; round < 3; round++) {
      let [excess, trust] = [0, 0];
      for (let cell = k; cell < weights.length; cell += outcomes) {
        const e = expected[cell] / weights[cell];
        if (!(e > 1e-9)) continue;
        const rest = 1 - expected[cell] / totals[Math.floor(cell / outcomes)];
        const error = rest / e + (noise / e) ** 2;
        const weight = 1 / (spread + error) ** 2;
        excess += weight * ((values[cell] / e - 1) ** 2 - error);
        trust += weight;
      }
      spread = clamp(excess / trust || 0, 1e-4, 25);
    }
    for (let cell = k; cell < weights.length; cell += outcomes) {
      const e = expected[cell] / weights[cell];
      if (!(e > 1e-9)) continue;
      const belief = spread / (spread + 1 / e + (noise / e) ** 2);
      updated[cell] = clamp(1 + belief * (Math.max(values[cell], 0) / e - 1), 1e-4, 1e4);
    }
  }
  return updated;
}

/** The first factor has one class, and follows the counts. An outcome lost in the noise is ruled out. */
function overallWeights(weights: Float64Array, expected: Float64Array, { values, noise }: Counts) {
  const most = Math.max(...values);
  const wanted = values.map((count) =>
    count > 3 * noise || count === most ? Math.max(count, 1) : 0,
  );
  matchTotals(expected, wanted, weights.length);
  return weights.map((weight, k) => (expected[k] > 0 ? (weight * wanted[k]) / expected[k] : 0));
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
    const change = updated.map((weight, cell) => weight && weight / old[cell]);
    old.set(updated);
    expected = reweigh(f, change, (f + 1) % weights.length);
  }
}
