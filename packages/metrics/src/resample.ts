import { mapValues, seededRandom } from '@knowtrace/core';
import { quantiles } from './describe.js';
import type { Numbers } from './figure.js';
import type { Figures, MetricName } from './scoring.js';

/** A 95% interval, or `null` where there is none to give. */
export type Interval = readonly [low: number, high: number] | null;
export type Intervals = Record<MetricName, Interval>;

/**
 * The figures with percentile intervals. Whole learners are drawn with replacement, because one
 * learner's answers are not independent. Draws that leave a figure undefined are passed over.
 */
export function resampleLearners(
  figuresAt: (weights: Numbers) => Figures,
  learners: number,
  resamples: number,
  seed: number,
): Figures & { intervals: Intervals } {
  const weights = new Int32Array(learners).fill(1);
  const figures = figuresAt(weights);
  const random = seededRandom(seed);
  const draws = Array.from({ length: learners > 1 ? resamples : 0 }, () => {
    weights.fill(0);
    for (let i = 0; i < learners; i++) weights[random.int(learners)]++;
    return figuresAt(weights);
  });
  const intervals = mapValues(figures, (_, name: MetricName): Interval => {
    const values = draws.flatMap((draw) => draw[name] ?? []);
    if (values.length === 0) return null;
    const [low, high] = quantiles(values, [0.025, 0.975]);
    return [low, high];
  });
  return { ...figures, intervals };
}
