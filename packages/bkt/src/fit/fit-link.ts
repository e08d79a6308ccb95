import { fitLogistic } from '@knowtrace/linear';
import { logOddsOf } from '../tracer.js';

const BINS = 200;

/**
 * Regresses targets on the log odds of chances. On partial credit the rates give either the
 * expected grade or the chance of passing, and this gives the other.
 */
export function fitLink(chances: Float64Array, targets: Float64Array): [number, number] {
  const [counts, chanceSums, targetSums] = [0, 1, 2].map(() => new Float64Array(BINS + 1));
  chances.forEach((chance, row) => {
    const bin = Math.round(chance * BINS);
    counts[bin]++;
    chanceSums[bin] += chance;
    targetSums[bin] += targets[row];
  });
  // Imagined answers at either end hold a small class near a slope of 1, and short of certainty.
  for (const chance of [0.1, 0.9]) {
    const bin = Math.round(chance * BINS);
    counts[bin] += 2;
    chanceSums[bin] += 2 * chance;
    targetSums[bin] += 2 * chance;
  }
  const meanOf = (total: number, bin: number) => total / (counts[bin] || 1);
  const { intercept, weights } = fitLogistic(
    { columns: 1, values: chanceSums.map(meanOf).map(logOddsOf) },
    targetSums.map(meanOf),
    { l2: 0, rowWeights: counts },
  );
  return [intercept, weights[0]];
}
