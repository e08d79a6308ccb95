import * as metrics from '@knowtrace/metrics';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const labels = [1, 0, 1, 1, 0, 1, 0, 0, 1, 1];
const chances = [0.9, 0.8, 0.8, 0.7, 0.5, 0.45, 0.3, 0.3, 0.3, 0.1];

test.each([
  [metrics.auc, 0.5625],
  [metrics.f1, 0.5454545454545454],
  [metrics.accuracy, 0.5],
  [metrics.logLoss, 0.8006179585320032],
  [metrics.mae, 0.465],
  [metrics.rmse, 0.5303300858899106],
  [metrics.correlation, 0.1271042747326278],
])('%o equals the value from scikit-learn or NumPy', (metric, value) => {
  expect(metric(labels, chances)).toBeCloseTo(value, 12);
});

test('MCC follows its formula, and is 0 for a model that always calls a pass', () => {
  expect(metrics.mcc([1, 1, 1, 0, 0], [1, 1, 0, 0, 1])).toBeCloseTo((2 - 1) / 6, 12);
  expect(metrics.mcc([1, 0, 1], [1, 1, 1])).toBe(0);
});

test('a figure that the data does not define is null', () => {
  expect(metrics.auc([1, 1], [0.2, 0.7])).toBeNull();
  expect(metrics.mcc([1, 1], [0.2, 0.7])).toBeNull();
  expect(metrics.f1([0, 0], [0.2, 0.3])).toBeNull();
  expect(metrics.mae([], [])).toBeNull();
  expect(metrics.correlation([0.1, 0.1, 0.1], [1, 2, 3])).toBeNull();
  expect(metrics.tprAtFpr([1, 1], [0.2, 0.7], 0.1)).toBeNull();
  expect(metrics.precisionAtK([], [], 3)).toBeNull();
  expect(metrics.ksDistance([], [1])).toBeNull();
  expect(metrics.summarize([])).toBeNull();
  expect(metrics.summarize([3]).sd).toBeNull();
});

test('arrays of different lengths are refused', () => {
  expect(() => metrics.auc([1, 0], [0.5])).toThrow(/equally long/);
});

test('AUC is the share of pairs in the right order', () => {
  const cases = fc.array(fc.tuple(fc.nat(1), fc.nat(5)), { maxLength: 30 });
  fc.assert(
    fc.property(cases, (drawn) => {
      const all = [[1, 2], [0, 3], ...drawn];
      const of = (wanted) => all.filter(([label]) => label === wanted).map(([, score]) => score);
      const pairs = of(1).flatMap((p) => of(0).map((n) => (Math.sign(p - n) + 1) / 2));
      const [truths, scores] = [0, 1].map((i) => all.map((each) => each[i]));
      expect(metrics.auc(truths, scores)).toBeCloseTo(metrics.summarize(pairs).mean, 12);
    }),
    { seed: 1 },
  );
});

test('precision at k shares a tied place, and the true-positive rate never splits a tie', () => {
  expect([1, 2, 4, 99].map((k) => metrics.precisionAtK(labels, chances, k))).toEqual([
    1, 0.75, 0.75, 0.6,
  ]);
  expect([0, 0.25, 0.75, 1].map((rate) => metrics.tprAtFpr(labels, chances, rate))).toEqual([
    1 / 6,
    3 / 6,
    4 / 6,
    1,
  ]);
});

test('calibration sets chances against outcomes, bin by bin', () => {
  const { bins, ece } = metrics.calibration([0, 1, 1, 1], [0.25, 0.25, 0.75, 1], 2);
  expect(bins).toEqual([
    { from: 0, to: 0.5, count: 2, predicted: 0.25, observed: 0.5 },
    { from: 0.5, to: 1, count: 2, predicted: 0.875, observed: 1 },
  ]);
  expect(ece).toBe(0.1875);
});

test('summary, histogram and KS distance equal those of NumPy and SciPy', () => {
  expect(metrics.summarize(chances)).toMatchObject({
    q1: expect.closeTo(0.3, 12),
    median: expect.closeTo(0.475, 12),
    q3: expect.closeTo(0.775, 12),
    sd: expect.closeTo(0.2708525634198634, 12),
  });
  expect(metrics.histogram([0, 1, 1, 2, 4, 9], 2, [0, 4])).toEqual({
    edges: [0, 2, 4],
    counts: [3, 2],
    density: [0.3, 0.2],
  });
  expect(metrics.histogram([7, 7], 3).counts).toEqual([0, 2, 0]);
  expect(metrics.ksDistance(chances, [0.3, 0.3, 0.2, 0.6])).toBeCloseTo(0.4, 12);
});
