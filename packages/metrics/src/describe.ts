import { mean } from '@knowtrace/core';
import { type Figure, meanOfPairs, type Numbers, ratio } from './figure.js';

const sorted = (values: Numbers) => Float64Array.from(values).sort();

/** Quantiles by linear interpolation between order statistics, as in NumPy. There must be a value. */
export function quantiles(values: Numbers, shares: readonly number[]): number[] {
  if (values.length === 0) throw new RangeError('Quantiles need at least one value.');
  const ordered = sorted(values);
  return shares.map((share) => {
    const at = share * (ordered.length - 1);
    const below = Math.floor(at);
    return ordered[below] + (at - below) * (ordered[Math.ceil(at)] - ordered[below]);
  });
}

export interface Summary {
  readonly count: number;
  readonly mean: number;
  /** The sample's standard deviation (divided by count - 1), which one value does not define. */
  readonly sd: Figure;
  readonly min: number;
  readonly q1: number;
  readonly median: number;
  readonly q3: number;
  readonly max: number;
}

/** `null` when there are no values. */
export function summarize(values: Numbers): Summary | null {
  const count = values.length;
  if (count === 0) return null;
  const [min, q1, median, q3, max] = quantiles(values, [0, 0.25, 0.5, 0.75, 1]);
  const sd = count > 1 ? Math.sqrt((covariance(values, values) * count) / (count - 1)) : null;
  return { count, mean: mean(values), sd, min, q1, median, q3, max };
}

function covariance(a: Numbers, b: Numbers): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  return meanOfPairs(a, b, (x, y) => (x - meanA) * (y - meanB)) ?? 0;
}

function varies(values: Numbers): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] !== values[0]) return true;
  return false;
}

/** Pearson's correlation, which is undefined where either side is constant. */
export function correlation(a: Numbers, b: Numbers): Figure {
  if (!varies(a) || !varies(b)) return null;
  return ratio(covariance(a, b), Math.sqrt(covariance(a, a) * covariance(b, b)));
}

/** The bin of a share from 0 to 1. The last bin holds its upper edge. */
export function binOf(share: number, bins: number): number {
  // A value on an edge, such as 0.58 of 50 bins, must not fall below it through rounding.
  return Math.min(Math.floor(share * bins + 1e-9), bins - 1);
}

export interface Histogram {
  /** One more than there are bins. */
  readonly edges: number[];
  readonly counts: number[];
  /** Counts scaled so that the area is 1. */
  readonly density: number[];
}

/** Bins of equal width over `span`, by default that of the values. Values outside it are left out. */
export function histogram(
  values: Numbers,
  bins: number,
  span: readonly [number, number] = spanOf(values),
): Histogram {
  const [low, high] = span;
  const counts = new Array<number>(bins).fill(0);
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] >= low && values[i] <= high)) continue;
    counts[binOf((values[i] - low) / (high - low), bins)]++;
    total++;
  }
  const width = (high - low) / bins;
  return {
    edges: Array.from({ length: bins + 1 }, (_, bin) => low + bin * width),
    counts,
    density: counts.map((count) => count && count / (total * width)),
  };
}

/** Equal values get a span of width 1 around them. */
function spanOf(values: Numbers): [number, number] {
  let low = values[0] ?? 0.5;
  let high = low;
  for (let i = 1; i < values.length; i++) {
    low = Math.min(low, values[i]);
    high = Math.max(high, values[i]);
  }
  return low < high ? [low, high] : [low - 0.5, high + 0.5];
}

/** The two-sample Kolmogorov-Smirnov distance: the widest gap between the empirical CDFs. */
export function ksDistance(first: Numbers, second: Numbers): Figure {
  if (first.length === 0 || second.length === 0) return null;
  const [a, b] = [sorted(first), sorted(second)];
  if (Number.isNaN(a[a.length - 1] + b[b.length - 1])) return null;
  let widest = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const value = Math.min(a[i], b[j]);
    while (a[i] === value) i++;
    while (b[j] === value) j++;
    widest = Math.max(widest, Math.abs(i / a.length - j / b.length));
  }
  return widest;
}
