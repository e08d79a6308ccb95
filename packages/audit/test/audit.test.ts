import { audit, auditFidelity, auditUtility } from '@knowtrace/audit';
import { logFromAnswers, seededRandom } from '@knowtrace/core';
import { simulateCohort, synthesise } from '@knowtrace/generators';
import { expect, test } from 'vitest';
import { freshSamples } from './leaks.js';

/** One learner for each list of [item, grade]. */
const logOf = (...learners) =>
  logFromAnswers(
    learners.flatMap((answers, l) =>
      answers.map(([item, grade]) => ({ learner: `${l}`, item, grade })),
    ),
  );

const cohort = simulateCohort({ learners: 1200, answersPerLearner: 20, seed: 4 });
const samples = freshSamples(cohort, [600, 300, 300], seededRandom(0));

test('fidelity matches figures worked by hand', () => {
  const path = (items, grades) => [...items].map((item, i) => [item, grades[i]]);
  const real = logOf(path('ab', [0, 0.5]), path('ab', [0.5, 1]));
  const synthetic = logOf(path('ab', [1, 1]), path('bab', [1, 1, 1]));
  const { measures } = auditFidelity({ real, holdout: real, synthetic });
  expect(measures.meanGrade).toMatchObject({ real: 0.5, holdout: 0.5, synthetic: 1 });
  expect(measures.lagCorrelation).toMatchObject({ real: 1, synthetic: null });
  expect(measures.learnerSpread.real).toBeCloseTo(Math.SQRT2 / 4);
  expect(measures.grades).toMatchObject({ holdout: 0, synthetic: 0.75 });
  expect(measures.gradesByItem.synthetic).toBeCloseTo((0.75 + 0.25) / 2);
  expect(measures.lengths.synthetic).toBe(0.5);
  expect(measures.items.synthetic).toBeCloseTo(0.1);
  expect(measures.moves.synthetic).toBeCloseTo(1 / 3);
});

test('grades drawn without regard to the learner are told from real ones, and teach less', async () => {
  const synthetic = synthesise(samples.real, { generator: 'resample', seed: 1 }).log;
  const { classifierAuc } = auditFidelity({ ...samples, synthetic }).measures;
  expect(classifierAuc.synthetic).toBeGreaterThan(0.8);
  expect(Math.abs(classifierAuc.holdout - 0.5)).toBeLessThan(0.08);

  const { scores } = await auditUtility({ ...samples, synthetic }, { model: 'best-lr' });
  expect(scores.difference.mae).toBeCloseTo(scores.synthetic.mae - scores.real.mae);
  expect(scores.difference.intervals.mae[0]).toBeGreaterThan(0);
});

test('an audit is plain JSON, and one seed gives one result', async () => {
  const result = await audit(samples, { model: 'item-mean', seed: 3 });
  expect(result).toMatchObject({ riskFound: false, summary: 'These checks found no leak.' });
  expect(JSON.parse(JSON.stringify(await audit(samples, { model: 'item-mean', seed: 3 })))).toEqual(
    result,
  );
});

test('training on threads gives what one thread does, and passes on progress', async () => {
  const labels = new Set();
  const onProgress = ({ label }) => labels.add(label);
  expect(await auditUtility(samples, { model: 'bkt', threads: 2, onProgress })).toEqual(
    await auditUtility(samples, { model: 'bkt', threads: 1 }),
  );
  expect([...labels]).toEqual(
    ['synthetic', 'real'].map((kind) => `Training on ${kind} data: Fitting BKT`),
  );
});

test('a fault on a thread reaches the caller, and a refusal is reported', async () => {
  const model = new URL('./fixtures/failing.js', import.meta.url).href;
  const options = { model, threads: 2 };
  await expect(auditUtility(samples, options)).rejects.toThrow('It broke');
  expect(await auditUtility(samples, { ...options, seed: 1 })).toEqual({
    model: 'failing',
    problem: 'Too little data.',
  });
});

test('one answer on each side is too little to tell, and no fault', async () => {
  const one = logOf([['a', 1]]);
  const result = await audit({ real: one, holdout: one, synthetic: one }, { model: 'item-mean' });
  expect(result).toMatchObject({ verdict: 'inconclusive', riskFound: null });
});
