import { clamp } from '@knowtrace/core';
import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import gammainc from '@stdlib/math-base-special-gammainc';
import gammaln from '@stdlib/math-base-special-gammaln';
import type { Family } from './family.js';
import { meanOver } from './tally.js';

const { abs, exp, expm1, log, log1p, sqrt } = Math;
const LOG_ROOT_2PI = log(2 * Math.PI) / 2;
const normalCdf = (z: number) => erfc(-z / Math.SQRT2) / 2;
const logBeta = (a: number, b: number) => gammaln(a) + gammaln(b) - gammaln(a + b);

/**
 * A positive parameter. Several families only reach their best fit in a limit (the gamma tends to
 * the normal), or by a spike of endless height on a tied value, so the search needs bounds.
 */
const positive = (free: number) => exp(clamp(free, -9, 11));

/** Searches one shape, and a location and scale that are measured from the mean and the sd. */
function searchNearMoments(
  shapeOf: (free: number) => number,
  ...starts: number[][]
): Family['estimate'] {
  return ({ mean, sd }, search) =>
    search(
      ([shape, shift, spread]) => ({
        shapes: [shapeOf(shape)],
        location: mean + sd * shift,
        scale: sd * positive(spread),
      }),
      ...starts,
    );
}

const normal: Family = {
  name: 'norm',
  label: 'normal',
  logDensity: () => (z) => (-z * z) / 2 - LOG_ROOT_2PI,
  cdf: normalCdf,
  estimate: ({ mean, sd }) => ({ shapes: [], location: mean, scale: sd }),
};

const exponential: Family = {
  name: 'expon',
  label: 'exponential',
  logDensity: () => (z) => (z < 0 ? -Infinity : -z),
  cdf: (z) => (z < 0 ? 0 : -expm1(-z)),
  estimate: ({ min, mean }) => ({ shapes: [], location: min, scale: mean - min }),
};

const pareto: Family = {
  name: 'pareto',
  label: 'Pareto',
  logDensity: (shapes) => (z) =>
    z < 1 - 1e-12 ? -Infinity : log(shapes[0]) - (shapes[0] + 1) * log(z),
  cdf: (z, [b]) => (z < 1 ? 0 : 1 - z ** -b),
  // The support starts at the least value, and the scale then decides the shape.
  estimate: ({ groups, min, sd }, search) =>
    search(
      ([free]) => {
        const scale = sd * positive(free);
        const b = 1 / meanOver(groups, (x) => log1p((x - min) / scale));
        return { shapes: [b], location: min - scale, scale };
      },
      [2],
    ),
};

const doubleWeibull: Family = {
  name: 'dweibull',
  label: 'double Weibull',
  logDensity([c]) {
    const constant = log(c / 2);
    return (z) => {
      const size = log(abs(z));
      return constant + (c - 1) * size - exp(c * size);
    };
  },
  cdf: (z, [c]) => 0.5 - (Math.sign(z) * expm1(-(abs(z) ** c))) / 2,
  // The density is 0 at the location, so each gap between values holds a local best.
  estimate: searchNearMoments(positive, ...[-0.3, -0.1, 0.1, 0.3].map((at) => [0.2, at, -0.2])),
};

const student: Family = {
  name: 't',
  label: 't',
  logDensity([df]) {
    const constant = -logBeta(df / 2, 0.5) - log(df) / 2;
    return (z) => constant - ((df + 1) / 2) * log1p((z * z) / df);
  },
  cdf: (z, [df]) => 0.5 + (Math.sign(z) * betainc((z * z) / (df + z * z), 0.5, df / 2)) / 2,
  estimate: searchNearMoments(positive, [2, 0, -0.1]),
};

const extremeValue: Family = {
  name: 'genextreme',
  label: 'generalised extreme value',
  // With t = (1 - cz)^(1/c), the CDF is exp(-t) and the density t^(1 - c) × exp(-t).
  logDensity: (shapes) => (z) => {
    const logT = log1p(-shapes[0] * z) / shapes[0];
    return (1 - shapes[0]) * logT - exp(logT);
  },
  cdf: (z, [c]) => (c * z >= 1 ? Number(c > 0) : exp(-exp(log1p(-c * z) / c))),
  // Above 1 the density is endless at the top of the support.
  estimate: searchNearMoments((c) => Math.min(c, 1), [0.001, -0.3, 0.2]),
};

const gamma: Family = {
  name: 'gamma',
  label: 'gamma',
  logDensity([a]) {
    const constant = -gammaln(a);
    return (z) => constant + (a - 1) * log(z) - z;
  },
  cdf: (z, [a]) => (z <= 0 ? 0 : gammainc(z, a)),
  // Given the location, the shape is Minka's approximation, adjusted by the second free number.
  estimate: ({ groups, min, mean, sd }, search) =>
    search(
      ([gap, adjust]) => {
        const location = min - sd * positive(Math.min(gap, 6));
        const s = -meanOver(groups, (x) => log((x - location) / (mean - location)));
        const a = (exp(adjust) * (3 - s + sqrt((s - 3) ** 2 + 24 * s))) / (12 * s);
        return { shapes: [a], location, scale: (mean - location) / a };
      },
      [0, 0],
    ),
};

const logNormal: Family = {
  name: 'lognorm',
  label: 'log-normal',
  logDensity: (shapes) => (z) =>
    -((log(z) / shapes[0]) ** 2) / 2 - log(shapes[0] * z) - LOG_ROOT_2PI,
  cdf: (z, [s]) => (z <= 0 ? 0 : normalCdf(log(z) / s)),
  estimate: ({ groups, min, sd }, search) =>
    search(
      ([gap]) => {
        const location = min - sd * positive(gap);
        const centre = meanOver(groups, (x) => log(x - location));
        const s = sqrt(meanOver(groups, (x) => (log(x - location) - centre) ** 2));
        return { shapes: [s], location, scale: exp(centre) };
      },
      [0],
    ),
};

const beta: Family = {
  name: 'beta',
  label: 'beta',
  logDensity([a, b]) {
    const constant = -logBeta(a, b);
    return (z) => constant + (a - 1) * log(z) + (b - 1) * log1p(-z);
  },
  cdf: (z, [a, b]) => betainc(clamp(z, 0, 1), a, b),
  // Given the support, the shapes are those that match the moments, times two free factors.
  estimate: ({ min, max, mean, sd }, search) =>
    search(
      ([below, above, adjust, tilt]) => {
        const location = min - sd * positive(Math.min(below, 6));
        const scale = max + sd * positive(Math.min(above, 6)) - location;
        const centre = (mean - location) / scale;
        const size = exp(adjust) * (centre * (1 - centre) * (scale / sd) ** 2 - 1);
        return { shapes: [size * centre, size * (1 - centre) * exp(tilt)], location, scale };
      },
      [-1, -1, 0, 0],
    ),
};

const uniform: Family = {
  name: 'uniform',
  label: 'uniform',
  logDensity: () => (z) => (z >= 0 && z <= 1 ? 0 : -Infinity),
  cdf: (z) => clamp(z, 0, 1),
  estimate: ({ min, max }) => ({ shapes: [], location: min, scale: max - min }),
};

const logGamma: Family = {
  name: 'loggamma',
  label: 'log-gamma',
  logDensity([c]) {
    const constant = -gammaln(c);
    return (z) => constant + c * z - exp(z);
  },
  // Far to the left exp(z) underflows, and the series' first term is exact.
  cdf: (z, [c]) => (z < -40 ? exp(c * z - gammaln(c + 1)) : gammainc(exp(Math.min(z, 40)), c)),
  // The variance is about scale² × (1/c + 1/c²), and the location makes the mean of exp(z) equal c.
  estimate: ({ groups, max, sd }, search) =>
    search(
      ([shape, spread]) => {
        const c = positive(shape);
        const scale = (sd * positive(spread) * c) / sqrt(1 + c);
        const location = max + scale * log(meanOver(groups, (x) => exp((x - max) / scale)) / c);
        return { shapes: [c], location, scale };
      },
      [0, 0],
    ),
};

export const FAMILIES: readonly Family[] = [
  normal,
  exponential,
  pareto,
  doubleWeibull,
  student,
  extremeValue,
  gamma,
  logNormal,
  beta,
  uniform,
  logGamma,
];
