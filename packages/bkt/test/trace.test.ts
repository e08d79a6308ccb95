import { bkt } from '@knowtrace/bkt';
import { answersOf, logFromAnswers } from '@knowtrace/core';
import { expect, test } from 'vitest';
import { logOfGrades, masteryPath } from './logs.js';

const RATES = { prior: 0.5, learn: 0.2, forget: 0, guess: 0.25, slip: 0.25 };
const near = (values) => values.map((value) => expect.closeTo(value, 12));
const withRates = (settings = {}) => bkt.fit(logOfGrades([[1]]), { ...RATES, ...settings });

test('an answer is weighed by Bayes’ rule, and learning follows', async () => {
  const model = await withRates();
  // Right: odds 1 → 3, so 0.75 + 0.25 · 0.2 = 0.8. Wrong: odds 4 → 4/3, so 4/7 + 3/7 · 0.2.
  expect(masteryPath(model, [1, 0])).toEqual(near([0.5, 0.8, 4.6 / 7]));
  expect([...model.predict(logOfGrades([[1, 0]])).pPass]).toEqual(near([0.5, 0.65]));
});

test('partial credit is soft evidence, unless only the pass counts', async () => {
  // Three quarters right: the odds grow by 3^(0.75 - 0.25).
  const soft = Math.sqrt(3) / (1 + Math.sqrt(3));
  expect(masteryPath(await withRates(), [0.75])).toEqual(near([0.5, soft + (1 - soft) * 0.2]));
  expect(masteryPath(await withRates({ partialCredit: false }), [0.75])).toEqual(near([0.5, 0.8]));
});

test('an answer with two concepts is predicted once, and updates both', async () => {
  const log = logFromAnswers([
    { learner: 'x', concepts: ['a'], grade: 1 },
    { learner: 'x', concepts: ['a', 'b'], grade: 1 },
    { learner: 'x', concepts: ['b'], grade: 0 },
  ]);
  expect([...(await withRates()).predict(log).pPass]).toEqual(near([0.5, (0.65 + 0.5) / 2, 0.65]));
});

test('where items are traced, a concept has the mean mastery of its items', async () => {
  const log = logFromAnswers([
    { learner: 'x', item: 'k', concepts: ['k'], grade: 1 },
    { learner: 'y', item: 'other', concepts: ['k'], grade: 1 },
  ]);
  const model = await bkt.fit(log, { ...RATES, key: 'item' });
  const state = model.start();
  model.advance([{ state, answers: answersOf(log, 0) }]);
  expect(model.mastery(state, ['k'])).toEqual(near([(0.8 + 0.5) / 2]));
});

test('a prior by first answer applies only after that answer', async () => {
  const parameters = [
    { concept: 'k', class: 'first right', prior: 0.9 },
    { concept: 'k', class: 'first wrong', prior: 0.1 },
  ];
  const model = await withRates({ priorBy: 'first-answer', parameters });
  expect([masteryPath(model, [1]), masteryPath(model, [0])]).toEqual([
    near([0.5, 0.9]),
    near([0.5, 0.1]),
  ]);
});

test('a long run of right answers does not round mastery to a certainty', async () => {
  const path = masteryPath(await withRates(), [
    ...new Array(60).fill(1),
    ...new Array(120).fill(0),
  ]);
  expect(path.at(-1)).toBeLessThan(0.5);
});

test('answers that the rates call impossible give no NaN', async () => {
  const log = logOfGrades([[1, 0, 1, 0]]);
  for (const prior of [0, 1]) {
    const model = await bkt.fit(log, { prior, learn: 0, forget: 0, guess: 0, slip: 0 });
    expect(model.predict(log).pPass.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
  }
});

test('it counts the right answers that mastery takes', async () => {
  // 0.5, 0.8, 0.938, 0.983
  expect((await withRates()).answersToMastery('k', 0.95)).toBe(3);
  expect((await withRates({ forget: 0.1 })).answersToMastery('k', 0.95)).toBeUndefined();
});
