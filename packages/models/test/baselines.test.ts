import { logFromAnswers } from '@knowtrace/core';
import { getModel, masteryTable } from '@knowtrace/models';
import { expect, test } from 'vitest';
import { cohort } from './cohort.js';

const near = (values, digits = 12) => values.map((value) => expect.closeTo(value, digits));
const logOf = (rows) =>
  logFromAnswers(
    rows.map(([learner, item, concept, grade]) => ({ learner, item, concepts: [concept], grade })),
  );
const log = logOf([
  ['x', 'q1', 'a', 1],
  ['x', 'q2', 'a', 0.2],
  ['y', 'q1', 'a', 0.6],
  ['y', 'q3', 'b', 0],
]);
const fit = async (name, data, options = {}) => (await getModel(name)).fit(data, options);

test('always-pass expects the mean of the passing grades', async () => {
  const { expected, pPass } = (await fit('always-pass', log)).predict(log);
  expect([expected[0], pPass[0]]).toEqual([0.8, 1]);
});

test('item-mean falls back from the item to the concept to all answers', async () => {
  const asked = logOf([
    ['z', 'q1', 'a', 0],
    ['z', 'new', 'a', 0],
    ['z', 'new', 'new', 0],
  ]);
  const { expected, pPass } = (await fit('item-mean', log, { shrinkage: 0 })).predict(asked);
  expect([...expected, ...pPass]).toEqual(near([0.8, 0.6, 0.45, 1, 2 / 3, 0.5]));
  const shrunk = (await fit('item-mean', log, { shrinkage: 1 })).predict(asked);
  expect(shrunk.expected[0]).toBeCloseTo((1.6 + (1.8 + 0.45) / 4) / 3, 12);
});

test.each(['elo', 'pfa', 'best-lr'])('%s rates success above failure', async (name) => {
  const model = await fit(name, cohort({ learners: 200, seed: 1 }));
  const pair = logOf(
    [1, 0].flatMap((grade) => [1, 2, 3].map(() => [`${grade}`, 'item 3', 'a', grade])),
  );
  const [strong, weak] = masteryTable(model, pair, 0.5);
  expect([strong, weak]).toMatchObject([
    { learner: '1', concept: 'a', answers: 3, mastered: true },
    { learner: '0', concept: 'a', answers: 3, mastered: false },
  ]);
});

test.each(['elo', 'pfa', 'best-lr', 'bkt'])(
  '%s is not certain after a class that always passed',
  async (name) => {
    const passing = logOf(Array.from({ length: 60 }, (_, i) => [`${i % 30}`, 'q1', 'a', 1]));
    const { pPass } = (await fit(name, passing)).predict(passing);
    expect(pPass.every((chance) => chance > 0.8 && chance < 0.9999)).toBe(true);
  },
);

test.each([
  ['pfa', [0.5609, 0.5799, 0.6053, 0.738, 0.6479]],
  ['best-lr', [0.6029, 0.6088, 0.5445, 0.7584, 0.6339]],
])('%s equals scikit-learn on the same features', async (name, values) => {
  const grades = ['10110', '00011', '11111', '0100', '1'];
  const small = logOf(
    grades.flatMap((text, l) =>
      [...text].map((grade, i) => [`${l}`, `q${i % 3}`, 'ab'[i % 2], Number(grade)]),
    ),
  );
  expect([...(await fit(name, small)).predict(small).pPass.slice(0, 5)]).toEqual(near(values, 2.5));
});
