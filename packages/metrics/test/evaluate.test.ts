import { logFromAnswers, seededRandom, sigmoid } from '@knowtrace/core';
import * as metrics from '@knowtrace/metrics';
import { expect, test } from 'vitest';

const { calibrationOfPredictions, evaluateDifference, evaluatePredictions } = metrics;

const logOf = (learners) =>
  logFromAnswers(
    learners.flatMap((grades, l) => grades.map((grade) => ({ learner: `${l}`, item: 'a', grade }))),
  );
const both = (values) => ({
  expected: Float64Array.from(values),
  pPass: Float64Array.from(values),
});

test("every figure leaves out a learner's first answer and equals the plain function's", () => {
  const log = logOf([[0, 0.9, 0.45], [1], [1, 0.3, 0.6]]);
  const predictions = {
    expected: Float64Array.of(1, 0.8, 0.5, 0, 0, 0.5, 0.5),
    pPass: Float64Array.of(1, 0.9, 0.4, 0, 0, 0.5, 0.7),
  };
  const [labels, chances] = [
    [1, 1, 0, 1],
    [0.9, 0.4, 0.5, 0.7],
  ];
  const result = evaluatePredictions(log, predictions, { passMark: 0.4 });
  expect(result).toMatchObject({
    scored: 4,
    learners: 2,
    mae: expect.closeTo(0.45 / 4, 12),
    rmse: expect.closeTo(0.125, 12),
    acc: 0.5,
    mcc: metrics.mcc(labels, chances),
    f1: metrics.f1(labels, chances),
    auc: 2 / 3,
    logLoss: expect.closeTo(metrics.logLoss(labels, chances), 12),
    ece: expect.closeTo(metrics.calibration(labels, chances).ece, 12),
  });
  expect(result.protocol).toMatch(/first answer is not scored.*0\.4 or more/);
  expect(calibrationOfPredictions(log, predictions, { passMark: 0.4 })).toEqual(
    metrics.calibration(labels, chances).bins,
  );
  expect(evaluatePredictions(log, predictions, { include: (_, l) => l === 2 }).scored).toBe(2);
});

test('with one class AUC is undefined, and with one learner there is no interval', () => {
  const result = evaluatePredictions(logOf([[1, 1, 1]]), both([0.5, 0.6, 0.7]));
  expect(result).toMatchObject({ auc: null, acc: 1, intervals: { auc: null, acc: null } });
});

test('a failed prediction is an error, not a figure', () => {
  expect(() => evaluatePredictions(logOf([[1, 1]]), both([0.5, Number.NaN]))).toThrow(/Row 1/);
});

test('intervals reflect the number of learners, not of answers', () => {
  // 200 learners who each repeat one result: the standard error of ACC is √(0.25 / 200).
  const log = logOf(Array.from({ length: 200 }, (_, l) => new Array(21).fill(l % 2)));
  const { intervals } = evaluatePredictions(log, both(log.grade.map(() => 0.9)), {
    resamples: 2000,
  });
  const reach = 1.96 * Math.sqrt(0.25 / 200);
  expect(Math.abs(intervals.acc[0] - (0.5 - reach))).toBeLessThan(0.01);
  expect(Math.abs(intervals.acc[1] - (0.5 + reach))).toBeLessThan(0.01);
});

test('a paired difference finds a gain that the two intervals hide', () => {
  const random = seededRandom(1);
  const log = logOf(Array.from({ length: 60 }, () => [0, 0, 0, 0].map(() => random.int(2))));
  const worse = log.grade.map(() => 0.1 + 0.8 * random.uniform());
  const better = worse.map((chance, row) => chance + 0.02 * (log.grade[row] - 0.5));
  const [a, b] = [better, worse].map((each) => evaluatePredictions(log, both(each)));
  const difference = evaluateDifference(log, both(better), both(worse));
  expect(a.intervals.auc[0]).toBeLessThan(b.intervals.auc[1]);
  expect(difference.auc).toBeCloseTo(a.auc - b.auc, 12);
  expect(difference.intervals.auc[0]).toBeGreaterThan(0);
});

test.each([0.5, 0.9])(
  'with many learners, of whom %s pass, the AUC and its interval are those of ranking each resample',
  (rate) => {
    const random = seededRandom(4);
    const levels = Array.from({ length: 700 }, () => Math.log(rate / (1 - rate)) + random.normal());
    const grades = levels.map((level) =>
      Array.from({ length: 2 + random.int(20) }, () => Number(random.uniform() < sigmoid(level))),
    );
    const log = logOf(grades);
    // Rounding makes ties.
    const chances = grades.map((own, l) =>
      own.map(() => Math.round(50 * sigmoid(levels[l] + random.normal())) / 50),
    );
    const aucOf = (learners) =>
      metrics.auc(...[grades, chances].map((all) => learners.flatMap((l) => all[l].slice(1))));
    const drawing = seededRandom(0);
    const draws = Array.from({ length: 100 }, () => aucOf(levels.map(() => drawing.int(700))));
    const [low, high] = metrics.quantiles(draws, [0.025, 0.975]);

    const { auc, intervals } = evaluatePredictions(log, both(chances.flat()), { resamples: 100 });
    expect(auc).toBeCloseTo(aucOf([...levels.keys()]), 12);
    expect(Math.abs(intervals.auc[0] - low)).toBeLessThan(0.02 * (high - low));
    expect(Math.abs(intervals.auc[1] - high)).toBeLessThan(0.02 * (high - low));
  },
);
