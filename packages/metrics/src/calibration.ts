import { sum } from '@knowtrace/core';
import { binOf } from './describe.js';
import { checkSameLength, type Figure, type Numbers, ratio } from './figure.js';

export interface CalibrationBin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  /** The mean chance that was given. */
  readonly predicted: number;
  /** The share that turned out positive. */
  readonly observed: number;
}

export interface Calibration {
  /** Only those that hold a case. */
  readonly bins: readonly CalibrationBin[];
  /** Expected calibration error: Σ count · |predicted - observed| / Σ count. */
  readonly ece: Figure;
}

export const CALIBRATION_BINS = 10;

/** Compares chances with what happened, in bins of equal width. */
export function calibration(
  labels: Numbers,
  chances: Numbers,
  binCount = CALIBRATION_BINS,
): Calibration {
  checkSameLength(labels, chances);
  const totals = Array.from({ length: binCount }, () => ({ count: 0, chance: 0, label: 0 }));
  for (let i = 0; i < labels.length; i++) {
    const total = totals[binOf(chances[i], binCount)];
    total.count++;
    total.chance += chances[i];
    total.label += labels[i];
  }
  const bins = totals.map(({ count, chance, label }, bin) => ({
    from: bin / binCount,
    to: (bin + 1) / binCount,
    count,
    predicted: chance / count,
    observed: label / count,
  }));
  return {
    bins: bins.filter(({ count }) => count > 0),
    ece: ratio(sum(totals.map(({ chance, label }) => Math.abs(chance - label))), labels.length),
  };
}
