/** Values that lie so close together that a fit treats them as one, their mean. */
export interface Group {
  readonly value: number;
  readonly count: number;
  readonly low: number;
  readonly high: number;
}

export interface Tally {
  /** In rising order. The least and the greatest value each have a group of their own. */
  readonly groups: readonly Group[];
  readonly count: number;
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  /** Divided by the count, as maximum likelihood has it. */
  readonly sd: number;
}

/** Enough to keep whole and half points apart. Grouping shifts a log density by width²/24 × its curvature. */
const CELLS = 256;

export function meanOver(groups: readonly Group[], of: (value: number) => number): number {
  let total = 0;
  let count = 0;
  for (const group of groups) {
    total += group.count * of(group.value);
    count += group.count;
  }
  return total / count;
}

/** Groups values from `min` to `max`, so that a likelihood costs the same for any number of them. */
export function tally(values: Float64Array, min: number, max: number): Tally {
  const cells = Array.from({ length: CELLS + 2 }, () => ({
    sum: 0,
    count: 0,
    low: max,
    high: min,
  }));
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const cell = cells[value === min ? 0 : 1 + Math.floor((CELLS * (value - min)) / (max - min))];
    cell.sum += value;
    cell.count++;
    if (value < cell.low) cell.low = value;
    if (value > cell.high) cell.high = value;
  }
  const groups = cells
    .filter(({ count }) => count > 0)
    .map(({ sum, count, low, high }) => ({
      value: low === high ? low : sum / count,
      count,
      low,
      high,
    }));
  const mean = meanOver(groups, (x) => x);
  const sd = Math.sqrt(meanOver(groups, (x) => (x - mean) ** 2));
  return { groups, count: values.length, min, max, mean, sd };
}
