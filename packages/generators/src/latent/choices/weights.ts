import { clamp } from '@knowtrace/core';
import type { Counts } from '../census.js';

/** A cell that is expected less often than this tells nothing. */
const NEVER = 1e-9;

/** Scales `expected` so that each class has as many choices as its target, and gives those totals. */
function matchTotals(expected: Float64Array, target: Float64Array, outcomes: number): Float64Array {
  const totals = new Float64Array(expected.length / outcomes);
  for (let c = 0; c < totals.length; c++) {
    let wanted = 0;
    let found = 0;
    for (let cell = c * outcomes; cell < (c + 1) * outcomes; cell++) {
      wanted += target[cell];
      found += expected[cell];
    }
    if (!(found > 0)) continue;
    totals[c] = Math.max(wanted, 0);
    const scale = totals[c] / found;
    for (let cell = c * outcomes; cell < (c + 1) * outcomes; cell++) expected[cell] *= scale;
  }
  return totals;
}

/** τ² from the first `count` cells' squared deviations and the variances that chance gives them. */
function spreadOf(squares: Float64Array, errors: Float64Array, count: number): number {
  let spread = 0.25;
  for (let round = 0; round < 3; round++) {
    let excess = 0;
    let trust = 0;
    for (let i = 0; i < count; i++) {
      const variance = spread + errors[i];
      const weight = 1 / (variance * variance);
      excess += weight * (squares[i] - errors[i]);
      trust += weight;
    }
    spread = clamp(excess / trust || 0, 1e-4, 25);
  }
  return spread;
}

/**
 * New weights for a factor, by empirical Bayes. With e the count expected without the factor,
 *   weight = 1 + (target / e - 1) × τ² / (τ² + 1/e + noise²/e²),
 * where τ², the true spread of an outcome's weights, is what chance and noise leave unexplained.
 * So a factor that tells nothing keeps weights of 1, and thin counts are not learnt by heart.
 */
export function shrunkWeights(
  weights: Float64Array,
  expected: Float64Array,
  { values, noise }: Counts,
  outcomes: number,
): Float64Array {
  const totals = matchTotals(expected, values, outcomes);
  const updated = weights.slice();
  const [squares, errors] = [0, 1].map(() => new Float64Array(totals.length));
  const cells = new Int32Array(totals.length);
  for (let k = 0; k < outcomes; k++) {
    let count = 0;
    for (let c = 0, cell = k; c < totals.length; c++, cell += outcomes) {
      if (totals[c] === 0 || !(expected[cell] > NEVER * weights[cell])) continue;
      const perE = weights[cell] / expected[cell];
      const deviation = values[cell] * perE - 1;
      squares[count] = deviation * deviation;
      errors[count] = perE * (1 - expected[cell] / totals[c] + noise * noise * perE);
      cells[count++] = cell;
    }
    const spread = spreadOf(squares, errors, count);
    for (let i = 0; i < count; i++) {
      const cell = cells[i];
      const perE = weights[cell] / expected[cell];
      const belief = spread / (spread + perE * (1 + noise * noise * perE));
      updated[cell] = clamp(1 + belief * (Math.max(values[cell], 0) * perE - 1), 1e-4, 1e4);
    }
  }
  return updated;
}

/** The first factor has one class, and follows the counts. An outcome lost in the noise is ruled out. */
export function overallWeights(
  weights: Float64Array,
  expected: Float64Array,
  { values, noise }: Counts,
): Float64Array {
  const most = Math.max(...values);
  const wanted = values.map((count) =>
    count > 3 * noise || count === most ? Math.max(count, 1) : 0,
  );
  matchTotals(expected, wanted, weights.length);
  return weights.map((weight, k) => (expected[k] > 0 ? (weight * wanted[k]) / expected[k] : 0));
}
