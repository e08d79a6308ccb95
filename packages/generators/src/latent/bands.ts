import { firstAtLeast, type Random } from '@knowtrace/core';
import { exactShared } from './census.js';

/** Cuts a column's values into a few bands, and draws a value from a band. */
export class Bands {
  /** The bands of values and, last, one for a missing value. */
  readonly count: number;

  /**
   * A band takes values up to and including its top, and the last takes all higher ones too. Its
   * values are spread evenly between its knots, an equal share between each two.
   */
  constructor(
    private readonly tops: readonly number[],
    private readonly knots: readonly (readonly number[])[],
  ) {
    this.count = tops.length + 1;
  }

  of(value: number): number {
    if (Number.isNaN(value) || this.count === 1) return this.count - 1;
    return firstAtLeast(this.tops, value, 0, this.tops.length - 1);
  }

  draw(band: number, random: Random): number {
    return this.at(band, random.uniform());
  }

  /** The value below which this share of the band lies. */
  at(band: number, share: number): number {
    if (band === this.count - 1) return Number.NaN;
    const knots = this.knots[band];
    const place = share * (knots.length - 1);
    const below = Math.floor(place);
    return knots[below] + (place - below) * (knots[below + 1] - knots[below]);
  }
}

/** Bands that owe nothing to the data. The first holds `tops[0]` alone, and each next starts `step` higher. */
export function fixedBands(tops: readonly number[], step: number): Bands {
  const knots = tops.map((top, band) => {
    const low = band === 0 ? top : Math.min(tops[band - 1] + step, top);
    // Half a step on either side gives the ends their share after rounding.
    return [low - 0.49 * step, top + 0.49 * step];
  });
  return new Bands(tops, knots);
}

const KNOTS_PER_BAND = 32;

/** The values in rising order, less the extremes that only a few learners reach. */
function ordinaryValues(values: ArrayLike<number>, offsets: Int32Array, minLearners: number) {
  const [lows, highs]: number[][] = [[], []];
  for (let l = 1; l < offsets.length; l++) {
    let [low, high] = [Infinity, -Infinity];
    for (let row = offsets[l - 1]; row < offsets[l]; row++) {
      if (values[row] < low) low = values[row];
      if (values[row] > high) high = values[row];
    }
    lows.push(low);
    highs.push(high);
  }
  // With few learners the two cuts would cross, so neither goes past the middle learner.
  const present = lows.filter(Number.isFinite).length;
  const depth = Math.min(minLearners, Math.floor(present / 2));
  const low = Float64Array.from(lows).sort()[depth - 1];
  const high = Float64Array.from(highs).sort()[highs.length - depth];
  const all = new Float64Array(present < minLearners ? [] : values).sort();
  return all.subarray(all.indexOf(low), all.lastIndexOf(high) + 1);
}

/**
 * Bands that end at the given shares of the data and at `fixedTops`. An exact value comes back
 * from a draw only where enough learners share it.
 */
export function bandsOf(
  values: ArrayLike<number>,
  offsets: Int32Array,
  minLearners: number,
  shares: readonly number[],
  fixedTops: readonly number[] = [],
): Bands {
  const sorted = ordinaryValues(values, offsets, minLearners);
  if (sorted.length === 0) return new Bands([], []);
  const cuts = [...shares, 1].map((share) => sorted[Math.floor(share * (sorted.length - 1))]);
  const [tops, knots]: [number[], number[][]] = [[], []];
  let first = 0;
  for (const top of Float64Array.from([...cuts, ...fixedTops]).sort()) {
    let end = first;
    while (end < sorted.length && sorted[end] <= top) end++;
    if (end === first) continue;
    const pieces = Math.min(KNOTS_PER_BAND, Math.ceil((end - first) / (2 * minLearners)));
    const knot = (i: number) => sorted[first + Math.round((i * (end - 1 - first)) / pieces)];
    knots.push(Array.from({ length: pieces + 1 }, (_, i) => knot(i)));
    tops.push(top);
    first = end;
  }

  const all = knots.flat();
  const common = exactShared(offsets, minLearners, (start, end, add) => {
    for (let row = start; row < end; row++) {
      const knot = firstAtLeast(all, values[row]);
      if (all[knot] === values[row]) add(knot);
    }
  });
  const spread = knots.map((own, band) => {
    const kept = own.filter((x, i) => x !== own[i - 1] || common.has(firstAtLeast(all, x)));
    if (kept.length > 1) return kept;
    return band > 0 ? [tops[band - 1], kept[0]] : [kept[0], knots[1]?.[0] ?? kept[0]];
  });
  return new Bands(tops, spread);
}
