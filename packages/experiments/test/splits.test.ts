import { answersOf, logFromAnswers } from '@knowtrace/core';
import { StudySplit } from '@knowtrace/experiments';
import { expect, test } from 'vitest';

// Each learner has an item of their own, which marks every copy of their path.
const log = logFromAnswers(
  Array.from({ length: 400 }, (_, row) => ({
    learner: `L${row >> 2}`,
    item: `L${row >> 2}`,
    grade: ((row * 37) % 100) / 100,
  })),
);
const origins = (part) => new Set(part.learners.map((_, l) => answersOf(part, l)[0].item));
const shared = (a, b) => [...origins(a)].filter((origin) => origins(b).has(origin));
const split = new StudySplit(log, { testSeed: 0, seed: 0 });

test('a fifth of the learners are the test, the same in every repeat', () => {
  const repeat = new StudySplit(log, { testSeed: 0, seed: 1 });
  expect([split.test, split.validation, split.pool].map((part) => part.learners.length)).toEqual([
    20, 8, 72,
  ]);
  expect(repeat.test.learners).toEqual(split.test.learners);
  expect(repeat.validation.learners).not.toEqual(split.validation.learners);
});

test.each(['distribution', 'resample', 'jitter'])(
  '%s leaks no path across any split',
  (generator) => {
    for (const realRatio of [0, 0.5, 1]) {
      const { train, validation } = split.trainingData({ generator, realRatio, syntheticRatio: 3 });
      expect(shared(train, split.test)).toEqual([]);
      expect(shared(validation, split.test)).toEqual([]);
      expect(shared(train, validation)).toEqual([]);
      expect(validation.learners.length).toBeGreaterThan(0);
    }
  },
);

test('shares count from the whole training split, and generators see more than the real share', () => {
  const { train } = split.trainingData({ generator: 'jitter', realRatio: 0.5, syntheticRatio: 2 });
  expect(train.grade.length).toBe(36 * 4 + 2 * 320);
  expect(origins(train).size).toBeGreaterThan(60);
});

test('a synthetic-only fit is shown no real learner, even to stop on', () => {
  const { train, validation } = split.trainingData({
    generator: 'jitter',
    realRatio: 0,
    syntheticRatio: 1,
  });
  const ids = [...train.learners, ...validation.learners];
  expect(ids).toHaveLength(80);
  expect(ids.filter((id) => log.learners.includes(id))).toEqual([]);
});
