import { nelderMead } from '@knowtrace/linear';
import { meanOver, type Tally } from './tally.js';

/** As in SciPy: x = location + scale × z, where z follows the family's standard form. */
export interface Parameters {
  readonly shapes: readonly number[];
  readonly location: number;
  readonly scale: number;
}

/** Finds the likeliest parameters, which `from` builds out of unbounded numbers near 1 in size. */
type Search = (from: (free: Float64Array) => Parameters, ...starts: number[][]) => Parameters;

export interface Family {
  /** SciPy's name for it. */
  readonly name: string;
  readonly label: string;
  /** Of the standard form. Outside its support the result is -Infinity or NaN. */
  logDensity(shapes: readonly number[]): (z: number) => number;
  cdf(z: number, shapes: readonly number[]): number;
  estimate(data: Tally, search: Search): Parameters;
}

export function logDensityOf(family: Family, { shapes, location, scale }: Parameters) {
  const standard = family.logDensity(shapes);
  const logScale = Math.log(scale);
  return (x: number): number => standard((x - location) / scale) - logScale;
}

export function cdfOf(family: Family, { shapes, location, scale }: Parameters) {
  return (x: number): number => family.cdf((x - location) / scale, shapes);
}

export function maximiseLikelihood(family: Family, data: Tally): Parameters {
  return family.estimate(data, (from, ...starts) => {
    const loss = (free: Float64Array) => {
      const value = -meanOver(data.groups, logDensityOf(family, from(free)));
      return Number.isFinite(value) ? value : Infinity;
    };
    const ends = starts.map((start) => nelderMead(loss, start, { step: 0.3, tolerance: 1e-9 }));
    return from(ends.reduce((best, end) => (end.value < best.value ? end : best)).point);
  });
}
