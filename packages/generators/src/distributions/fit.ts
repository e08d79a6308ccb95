import { type Columns, sum } from '@knowtrace/core';
import { type Histogram, histogram } from '@knowtrace/metrics';
import { FAMILIES } from './families.js';
import { cdfOf, type Family, logDensityOf, maximiseLikelihood, type Parameters } from './family.js';
import { partialGrades } from './grades.js';
import { meanOver, type Tally, tally } from './tally.js';

export interface DistributionFit extends Parameters {
  /** SciPy's name for the family, whose parameters these are too. */
  readonly family: string;
  readonly label: string;
  readonly logLikelihood: number;
  /** Summed over the bins, between the histogram's density and the fit's at each bin's middle. */
  readonly squaredError: number;
  /** The widest gap between the fitted and the empirical CDF. */
  readonly ksDistance: number;
}

/** Plain data, in points from 0 to 100. */
export interface DistributionFits {
  /** The number of grades strictly between 0 and full marks. */
  readonly count: number;
  readonly histogram: Histogram;
  /** The least squared error first. */
  readonly fits: readonly DistributionFit[];
  readonly failures: readonly { readonly family: string; readonly reason: string }[];
  /** The winner's density, to draw over the histogram. */
  readonly curve: { readonly x: number[]; readonly density: number[] };
  /** Whether even the winner misplaces over a tenth of the grades (a KS distance above 0.1). */
  readonly poorFit: boolean;
}

const BINS = 50;
const CURVE_POINTS = 200;
const POOR_KS = 0.1;

function ksDistance({ groups, count }: Tally, cdf: (x: number) => number): number {
  let below = 0;
  let widest = 0;
  for (const group of groups) {
    const before = Math.abs(cdf(group.low) - below / count);
    below += group.count;
    widest = Math.max(widest, before, Math.abs(cdf(group.high) - below / count));
  }
  return widest;
}

function densityAt(points: number[], family: Family, parameters: Parameters): number[] {
  const logDensity = logDensityOf(family, parameters);
  return points.map((x) => Math.exp(logDensity(x)) || 0);
}

const middles = ({ min, max }: Tally, count: number) =>
  Array.from({ length: count }, (_, i) => min + ((i + 0.5) * (max - min)) / count);

function fitFamily(family: Family, data: Tally, bars: Histogram): DistributionFit {
  const parameters = maximiseLikelihood(family, data);
  const density = densityAt(middles(data, BINS), family, parameters);
  return {
    family: family.name,
    label: family.label,
    ...parameters,
    logLikelihood: data.count * meanOver(data.groups, logDensityOf(family, parameters)),
    squaredError: sum(density.map((height, bin) => (height - bars.density[bin]) ** 2)),
    ksDistance: ksDistance(data, cdfOf(family, parameters)),
  };
}

export function familyOf(fit: DistributionFit): Family {
  return FAMILIES[FAMILIES.findIndex(({ name }) => name === fit.family)];
}

/**
 * Fits eleven families by maximum likelihood to the grades strictly between 0 and full marks.
 * Gives `undefined` unless there are at least two different such grades.
 */
export function fitDistributions(log: Pick<Columns, 'grade'>): DistributionFits | undefined {
  const points = partialGrades(log);
  let [min, max] = [100, 0];
  for (let i = 0; i < points.length; i++) {
    min = Math.min(min, points[i]);
    max = Math.max(max, points[i]);
  }
  if (!(max - min > 1e-9)) return undefined;
  const data = tally(points, min, max);
  const bars = histogram(points, BINS, [min, max]);

  const all = FAMILIES.map((family) => fitFamily(family, data, bars));
  const worked = (fit: DistributionFit) =>
    Number.isFinite(fit.logLikelihood + fit.squaredError + fit.ksDistance);
  const fits = all.filter(worked).sort((a, b) => a.squaredError - b.squaredError);
  const x = middles(data, CURVE_POINTS);
  return {
    count: data.count,
    histogram: bars,
    fits,
    failures: all
      .filter((fit) => !worked(fit))
      .map(({ family }) => ({ family, reason: 'no parameters with a finite fit were found' })),
    curve: { x, density: densityAt(x, familyOf(fits[0]), fits[0]) },
    poorFit: fits[0].ksDistance > POOR_KS,
  };
}
