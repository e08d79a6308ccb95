import { isRightWrong, itemNames, mean, range, sum } from '@knowtrace/core';
import { simulateCohort, synthesise } from '@knowtrace/generators';
import { summarize } from '@knowtrace/metrics';
import { expect, test } from 'vitest';
import { Budget, rhoFor } from '../src/privacy/budget.js';
import { discreteGaussian } from '../src/privacy/gaussian.js';
import { PrivateCensus } from '../src/privacy/private-census.js';
import { lagCorrelation, makeLog } from './support.js';

// The noise has no seed, so the bounds here lie five or more standard deviations out.

test('the sampler gives the exact chances of the discrete Gaussian', () => {
  const draws = Array.from({ length: 40_000 }, () => discreteGaussian(2));
  for (let x = -6; x <= 6; x++) {
    const expected = (40_000 * Math.exp((-x * x) / 8)) / Math.sqrt(8 * Math.PI);
    const found = draws.filter((draw) => draw === x).length;
    expect(Math.abs(found - expected)).toBeLessThan(6 * Math.sqrt(expected));
  }
  const wide = Array.from({ length: 10_000 }, () => discreteGaussian(1e11));
  expect(summarize(wide).sd / 1e11).toBeCloseTo(1, 1);
});

test("the conversion to epsilon equals OpenDP's, and never exceeds it", () => {
  const rho = rhoFor({ epsilon: 0.6880024554878086, delta: 1e-3 });
  expect(rho).toBeLessThanOrEqual(1 / 32);
  expect(rho).toBeCloseTo(1 / 32, 5);
});

function censusOf(learners, claim) {
  const plan = new Map([
    ['learners', { weight: 1, clipped: 0 }],
    ['answers', { weight: 1, clipped: 0.1 }],
    ['tested', { weight: 8, ...claim }],
  ]);
  const budget = new Budget({ epsilon: 3, delta: 1e-6 }, plan);
  const offsets = range(learners + 1);
  return { budget, offsets, census: new PrivateCensus(offsets, budget) };
}

test('one learner moves a table by at most its bound, and the noise is what the budget calls for', () => {
  const { budget, offsets, census } = censusOf(2000, { clipped: 0.1 });
  const { values, bound } = census.table('tested', offsets, 10_000, (start, _end, add) => {
    for (let i = 0; i < (start === 0 ? 100_000 : 1); i++) add(start === 0 ? 1 : 0);
  });
  expect(bound).toBeLessThan(3);
  expect(Math.abs(values[0] - 1999)).toBeLessThan(15 * bound);
  expect(values[1]).toBeLessThan(15 * bound);
  const needed = bound / Math.sqrt(2 * 0.88 * budget.spent[2].rho);
  expect(summarize(values.subarray(2)).sd / needed).toBeCloseTo(1, 1);
});

test('a list holds no key of a single learner, and a statistic cannot be counted twice or unplanned', () => {
  const { offsets, census } = censusOf(2000, { clipped: 0.1, open: true });
  const count = (start, _end, add) => add(start < 1000 ? 0 : start);
  expect([...census.shared('tested', offsets, count).keys()]).toEqual([0]);
  expect(() => census.shared('tested', offsets, count)).toThrow(/no room/);
  expect(() => census.table('unplanned', offsets, 1, count)).toThrow(/no room/);
});

test('private data keeps the main patterns and every column, within the budget', () => {
  const real = simulateCohort({ learners: 6000, answersPerLearner: 12, items: 16 });
  const { log, privacy } = synthesise(real, { epsilon: 3 });
  expect(Math.abs(log.grade.length / real.grade.length - 1)).toBeLessThan(0.1);
  expect(Math.abs(mean(log.grade) - mean(real.grade))).toBeLessThan(0.06);
  expect(lagCorrelation(log)).toBeGreaterThan(lagCorrelation(real) / 2);
  expect(Object.keys(log.behaviour)).toEqual(Object.keys(real.behaviour));
  expect(log.time.every((time) => !(time > Date.UTC(2020, 0)))).toBe(true);
  expect(sum(privacy.spent.map(({ rho }) => rho))).toBeLessThanOrEqual(
    rhoFor({ epsilon: 3, delta: 5e-7 }),
  );
  expect(sum(privacy.spent.map(({ delta }) => delta))).toBeLessThanOrEqual(5e-7);
}, 60_000);

test("one learner's item, concept, scale, fraction and length leave no trace", () => {
  const usual = (random) =>
    ['a', 'b', 'c'].map((item) => ({ item, concepts: ['x'], grade: random.int(2), maxScore: 1 }));
  const odd = [
    { item: 'secret', concepts: ['hidden'], grade: 1 },
    { item: 'a', concepts: ['hidden'], grade: 1 },
    { item: 'a', concepts: ['x'], grade: 1, maxScore: 77 },
    { item: 'b', concepts: ['x'], grade: 0.37 },
  ];
  const real = makeLog(3000, (l, random) =>
    l === 0 ? Array(500).fill(odd).flat() : usual(random),
  );
  const { log } = synthesise(real, { epsilon: 3 });
  expect(itemNames(log).sort()).toEqual(['a', 'b', 'c']);
  expect(log.questions.flatMap(({ concepts }) => concepts)).not.toContain('hidden');
  expect(new Set(log.maxScore)).toEqual(new Set([1]));
  expect(isRightWrong(log)).toBe(true);
  expect(log.grade.length).toBeLessThan(9800);
});

test.each([
  [{ epsilon: 3, seed: 1 }, /refuses --seed/],
  [{ epsilon: 3, generator: 'jitter' }, /reuses real paths/],
  [{ epsilon: 3, delta: 0.5 }, /Delta must/],
  [{ epsilon: 0 }, /Epsilon must/],
  [{ delta: 1e-6 }, /Add --epsilon/],
  [{ epsilon: 1 }, /needs more learners/],
])('%o is refused', (options, message) => {
  expect(() => synthesise(simulateCohort({ learners: 5 }), options)).toThrow(message);
});
