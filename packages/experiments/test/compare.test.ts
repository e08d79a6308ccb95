import { logFromAnswers } from '@knowtrace/core';
import { compareModels, jobRunner } from '@knowtrace/experiments';
import { simulateCohort } from '@knowtrace/generators';
import { registerModel } from '@knowtrace/models';
import { expect, test } from 'vitest';
import { MEMORISER } from './support.js';

// Ten learners in two schools try one concept five times. South misses its last two tries.
const log = logFromAnswers(
  Array.from({ length: 50 }, (_, row) => {
    const [learner, step] = [row % 10, Math.floor(row / 10)];
    const school = learner < 4 ? '__proto__' : 'south';
    const grade = school === 'south' && step >= 3 ? 0 : 1;
    return { learner: `L${learner}`, concepts: ['c'], grade, extra: { School: school } };
  }),
);

test('a registered model is scored on unseen learners, and the figures match those worked by hand', async () => {
  await registerModel(MEMORISER);
  const { models, curves } = await compareModels(log, {
    models: ['memoriser', 'always-pass'],
    group: 'school',
  });
  const [best, other] = models;
  // 28 of the 40 scored answers pass. The memoriser says 0.1 to all whom it has not seen.
  expect([best.model, best.scored, best.difference, other.auc]).toEqual([
    'always-pass',
    40,
    null,
    0.5,
  ]);
  expect(best.acc).toBeCloseTo(0.7);
  expect(other.mae).toBeCloseTo(0.7 * 0.9 + 0.3 * 0.1);
  expect(other.difference.acc).toBeCloseTo(0.3 - 0.7);
  expect(best.byGroup.map(({ label, scored, acc }) => [label, scored, acc])).toEqual([
    ['south', 24, 0.5],
    ['__proto__', 16, 1],
  ]);
  expect(best.byHistory.map(({ label, acc }) => [label, acc])).toEqual([
    ['1 to 2', 1],
    ['3 to 5', 0.4],
  ]);
  expect(curves[0].points.map(({ observed }) => observed)).toEqual([1, 1, 1, 0.4, 0.4]);
  expect(curves[0].points[0].expected[1]).toBeCloseTo(0.1);
  expect(best.byGroup[0].protocol).toMatch(/^5-fold cross-validation by learner/);
});

test('a search picks the settings that suit held-out training learners, and refits with them', async () => {
  const cohort = simulateCohort({ learners: 60, rightWrong: true });
  const [found] = (await compareModels(cohort, { models: [MEMORISER], folds: 3, search: true }))
    .models;
  expect(found.search.map(([chosen]) => chosen.settings)).toEqual(Array(3).fill({ rate: 0.6 }));
  expect(found.calibration).toHaveLength(1);
  expect(found.calibration[0].predicted).toBeCloseTo(0.6);
});

test('predictions return to their own rows, on any number of threads', async () => {
  const cohort = simulateCohort({ learners: 101 });
  const run = async (threads) =>
    (
      await compareModels(cohort, {
        models: ['elo', 'always-pass'],
        folds: 3,
        runner: jobRunner({ threads }),
      })
    ).models;
  const [one, two] = [await run(1), await run(2)];
  expect(one[0].auc).toBeGreaterThan(0.7);
  expect(one[1].difference.intervals.auc[1]).toBeLessThan(0);
  expect({ ...one[0], fitSeconds: 0 }).toEqual({ ...two[0], fitSeconds: 0 });
});

test.each([
  [{ folds: 11 }, /has 10 for 11 folds/],
  [{ folds: 1 }, /2 folds or more/],
  [{ group: 'class' }, /no extra column "class"/],
  [{ models: [] }, /at least one model/],
])('%o is refused', async (options, message) => {
  await expect(compareModels(log, { models: ['elo'], ...options })).rejects.toThrow(message);
});
