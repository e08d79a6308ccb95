import { bkt, RATE_NAMES } from '@knowtrace/bkt';
import { logFromAnswers, mapValues, mean, seededRandom } from '@knowtrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logLikelihoodOf, logOfGrades, masteryPath, rowOf, simulate } from './logs.js';

const TRUE = { prior: 0.3, learn: 0.2, forget: 0.05, guess: 0.2, slip: 0.1 };
const about = (rates) => mapValues(rates, (rate) => expect.closeTo(rate, 1.3));
const log = simulate({ learners: 4000, length: 12, seed: 1, ratesOf: () => TRUE });

test('the rates that made the data are found again', async () => {
  expect(rowOf(await bkt.fit(log))).toMatchObject(about(TRUE));
});

test('no small change of a rate raises the likelihood of an unbounded fit', async () => {
  const best = await bkt.fit(log, { bounded: false });
  for (const name of RATE_NAMES) {
    for (const change of [-0.003, 0.003]) {
      const parameters = [{ ...rowOf(best), [name]: rowOf(best)[name] + change }];
      const { summary } = await bkt.fit(log, { parameters });
      expect(summary.logLikelihood).toBeLessThan(best.summary.logLikelihood);
    }
  }
});

test('rates by the values of a column are found again', async () => {
  const byTemplate = {
    x: { prior: 0.2, learn: 0.1, forget: 0.02, guess: 0.1, slip: 0.2 },
    y: { prior: 0.6, learn: 0.3, forget: 0.08, guess: 0.4, slip: 0.05 },
  };
  const mixed = simulate({
    learners: 8000,
    length: 12,
    seed: 2,
    ratesOf: (name) => byTemplate[name],
  });
  const model = await bkt.fit(mixed, {
    priorBy: 'template',
    learnBy: 'template',
    guessBy: 'template',
  });
  expect([rowOf(model, 'x'), rowOf(model, 'y')]).toMatchObject([
    about(byTemplate.x),
    about(byTemplate.y),
  ]);
  expect(() => model.predict(logOfGrades([[1]]))).toThrow(/needs the column "template"/);
  await expect(bkt.fit(mixed, { guessBy: 'constructor' })).rejects.toThrow(/needs the column/);
});

test('the likelihood over the prefix tree is that of the predictions, for every variant', async () => {
  const answer = fc.record({ item: fc.constantFrom('a', 'b', 'c'), grade: fc.nat(1) });
  const learners = fc.array(fc.array(answer, { minLength: 1, maxLength: 8 }), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  const variant = fc.record(
    {
      bounded: fc.boolean(),
      forgetting: fc.boolean(),
      pairs: fc.boolean(),
      learnBy: fc.constant('item'),
      guessBy: fc.constant('item'),
      priorBy: fc.constantFrom('item', 'first-answer'),
      key: fc.constant('item'),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(learners, variant, async (drawn, settings) => {
      const small = logFromAnswers(
        drawn.flatMap((answers, l) =>
          answers.map((each) => ({ ...each, learner: `${l}`, concepts: ['k'] })),
        ),
      );
      const model = await bkt.fit(small, settings);
      expect(model.summary.logLikelihood).toBeCloseTo(logLikelihoodOf(model, small), 5);
      const again = await bkt.fit(small, { ...settings, parameters: model.parameters });
      expect(again.predict(small)).toEqual(model.predict(small));
    }),
    { seed: 1 },
  );
});

test('by default full marks never lower mastery, whatever the data', async () => {
  const grades = fc.array(fc.constantFrom(0, 0, 1, 1, 0.4), { minLength: 1, maxLength: 12 });
  const learners = fc.array(grades, { minLength: 1, maxLength: 30 });
  const priorBy = fc.constantFrom(undefined, 'first-answer');
  await fc.assert(
    fc.asyncProperty(learners, grades, priorBy, async (drawn, later, by) => {
      const path = masteryPath(await bkt.fit(logOfGrades(drawn), { priorBy: by }), later);
      later.forEach((grade, i) => {
        if (grade === 1) expect(path[i + 1]).toBeGreaterThanOrEqual(path[i] - 1e-12);
      });
    }),
    { seed: 2 },
  );
});

test.each([
  ['alternate', [1, 0, 1, 0, 1, 0, 1, 0]],
  ['start right and end wrong', [1, 1, 1, 0, 0, 0, 0, 0]],
])(
  'where learners %s, only an unbounded fit lets a right answer lower mastery',
  async (_, grades) => {
    const perverse = logOfGrades(new Array(300).fill(grades));
    const falls = (model) =>
      masteryPath(model, [1, 1, 1]).some((m, i, all) => m < all[i - 1] - 1e-9);
    expect(falls(await bkt.fit(perverse))).toBe(false);
    expect(falls(await bkt.fit(perverse, { bounded: false }))).toBe(true);
  },
);

test('in a class of 30 that never errs, one slip does not sink mastery for good', async () => {
  const model = await bkt.fit(logOfGrades(new Array(30).fill([1, 1, 1, 1, 1])));
  expect(masteryPath(model, [1, 0, 1, 1, 1]).at(-1)).toBeGreaterThan(0.95);
});

test('shrinkage helps a class of 30', async () => {
  const gains = [];
  const unseen = simulate({ learners: 300, length: 12, seed: 99, ratesOf: () => TRUE });
  for (let seed = 0; seed < 10; seed++) {
    const small = simulate({ learners: 30, length: 3, seed, ratesOf: () => TRUE });
    const [shrunk, free] = [await bkt.fit(small), await bkt.fit(small, { shrinkage: 0 })];
    gains.push(logLikelihoodOf(shrunk, unseen) - logLikelihoodOf(free, unseen));
  }
  expect(mean(gains)).toBeGreaterThan(20);
});

test('fixed rates stay, and the others are fitted around them', async () => {
  const model = await bkt.fit(log, { guess: 0.2, parameters: [{ concept: 'k', slip: 0.1 }] });
  expect(rowOf(model)).toMatchObject({ ...about(TRUE), guess: 0.2, slip: 0.1 });
  expect(rowOf(await bkt.fit(log, { forgetting: false })).forget).toBe(0);
});

test('fixed rates that make no sense, or would go unused, are refused', async () => {
  await expect(bkt.fit(log, { guess: 0.7, slip: 0.6 })).rejects.toThrow(/guess \+ slip.*unbounded/);
  await expect(bkt.fit(log, { slip: 2 })).rejects.toThrow(/"slip" is not valid/);
  const parameters = [{ concept: 'k', class: 'x', guess: 0.3 }];
  await expect(bkt.fit(log, { parameters })).rejects.toThrow(/guessBy/);
});

test('on partial credit it learns the mean grade and the pass rate of each state', async () => {
  const random = seededRandom(3);
  // Half the learners score 30 to 60 points, and the others 70 to 100.
  const graded = logOfGrades(
    Array.from({ length: 600 }, (_, l) =>
      Array.from({ length: 8 }, () => (l % 2 ? 0.7 : 0.3) + 0.3 * random.uniform()),
    ),
  );
  const { expected, pPass } = (await bkt.fit(graded)).predict(
    logOfGrades([
      [0.45, 0.45, 0.45, 0],
      [0.85, 0.85, 0.85, 0],
    ]),
  );
  expect({ weak: expected[3], strong: expected[7] }).toEqual(about({ weak: 0.45, strong: 0.85 }));
  expect(pPass[3]).toBeCloseTo(1 / 3, 0.7);
  expect(pPass[7]).toBeGreaterThan(0.9);
});
