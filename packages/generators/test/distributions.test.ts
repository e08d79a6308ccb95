import { readFileSync } from 'node:fs';
import { seededRandom } from '@knowtrace/core';
import { fitDistributions, summariseGrades } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { expect, test } from 'vitest';
import { dataPath, realDataTest } from '../../../test/support.js';

const logOf = (grades) => ({ grade: Float64Array.from(grades) });
const fitOf = ({ fits }, family) => fits.find((fit) => fit.family === family);

test('the summary leaves out 0 and full marks', () => {
  expect(summariseGrades(logOf([0, 0.2, 0.4, 0.9, 1]))).toMatchObject({
    count: 3,
    mean: 50,
    median: 40,
  });
  expect(summariseGrades(logOf([0, 1]))).toBeNull();
});

test('the closed forms equal values worked by hand', () => {
  const result = fitDistributions(logOf([0, 0.2, 0.4, 0.6, 1]));
  expect(fitOf(result, 'norm').location).toBeCloseTo(40);
  expect(fitOf(result, 'norm').scale).toBeCloseTo(Math.sqrt(800 / 3));
  expect(fitOf(result, 'expon').logLikelihood).toBeCloseTo(-3 * (1 + Math.log(20)));
  expect(fitOf(result, 'uniform').logLikelihood).toBeCloseTo(-3 * Math.log(40));
  expect(fitOf(result, 'uniform').ksDistance).toBeCloseTo(1 / 3);
});

const drawn = (draw) => {
  const random = seededRandom(1);
  return logOf(Array.from({ length: 30_000 }, () => draw(random) / 100));
};
const exponential = (random) => -Math.log(1 - random.uniform());
const sign = (random) => 2 * random.int(2) - 1;

test.each([
  ['gamma', [3], 5, 4, (r) => exponential(r) + exponential(r) + exponential(r)],
  ['lognorm', [0.4], 10, 15, (r) => Math.exp(0.4 * r.normal())],
  ['beta', [2, 2], 20, 60, (r) => [r.uniform(), r.uniform(), r.uniform()].sort((a, b) => a - b)[1]],
  ['genextreme', [0.3], 50, 10, (r) => (1 - exponential(r) ** 0.3) / 0.3],
  ['loggamma', [1], 80, 5, (r) => Math.log(exponential(r))],
  ['dweibull', [2], 50, 10, (r) => sign(r) * Math.sqrt(exponential(r))],
  ['t', [4], 50, 2, (r) => r.normal() / Math.sqrt((exponential(r) + exponential(r)) / 2)],
  ['pareto', [5], 10, 8, (r) => Math.exp(exponential(r) / 5)],
])(
  '%s recovers the parameters that grades were drawn with',
  (family, shapes, location, scale, draw) => {
    const result = fitDistributions(drawn((random) => location + scale * draw(random)));
    const fit = fitOf(result, family);
    const found = [...fit.shapes, fit.location, fit.scale];
    [...shapes, location, scale].forEach((value, i) => {
      expect(Math.abs(found[i] / value - 1)).toBeLessThan(0.1);
    });
    expect(fit.ksDistance).toBeLessThan(0.01);
    expect(result.fits.length + result.failures.length).toBe(11);
  },
);

test('it says when even the winner fits badly', () => {
  const twoPeaks = drawn((random) => (random.int(4) === 0 ? 20 : 80) + 2 * random.normal());
  expect(fitDistributions(twoPeaks).poorFit).toBe(true);
  expect(fitDistributions(drawn((random) => 50 + 10 * random.normal())).poorFit).toBe(false);
});

test('there is nothing to fit without two different partial grades', () => {
  expect(fitDistributions(logOf([0, 1, 1]))).toBeUndefined();
  expect(fitDistributions(logOf([0, 0.5, 0.5, 1]))).toBeUndefined();
});

realDataTest("OULAD gives the paper's log-gamma, and no likelihood below SciPy's", async () => {
  const { log } = await loadLog(dataPath('oulad'));
  const result = fitDistributions(log);
  const [winner] = result.fits;
  expect(winner.family).toBe('loggamma');
  expect([...winner.shapes, winner.location, winner.scale].map((x) => x.toFixed(2))).toEqual([
    '0.50',
    '89.02',
    '8.20',
  ]);
  const { fits } = JSON.parse(readFileSync(dataPath('reference/scipy_oulad_fits.json'), 'utf8'));
  for (const family of Object.keys(fits)) {
    expect(fitOf(result, family).logLikelihood).toBeGreaterThan(
      1.00001 * fits[family].logLikelihood,
    );
  }
});
