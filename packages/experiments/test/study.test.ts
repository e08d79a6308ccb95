import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figuresOf, judgeStudy, realOnly, runStudy } from '@knowtrace/experiments';
import { simulateCohort } from '@knowtrace/generators';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { MEMORISER } from './support.js';

const log = simulateCohort({ learners: 40, answersPerLearner: 10, items: 16, rightWrong: true });
const small = { models: ['elo'], generators: ['jitter'], realRatios: [0], syntheticRatios: [1] };

test("the default grid is the paper's 112 fits, with BKT also on 10% and 1%", async () => {
  const inputs = [];
  const runner = { run: async (batch) => Promise.reject(inputs.push(...batch.inputs)) };
  await runStudy(log, { runner }).catch(() => {});
  const cells = inputs.filter(({ plan }) => ['dkt', 'bkt'].includes(plan.name));
  const scarce = cells.filter(({ mix }) => ![0, 0.5, 1].includes(mix.realRatio));
  expect(new Set(cells.map((cell) => JSON.stringify(cell))).size).toBe(114);
  expect(scarce.map(({ plan, mix }) => [plan.name, mix.realRatio])).toEqual([
    ['bkt', 0.1],
    ['bkt', 0.01],
  ]);
  expect(cells.find(({ plan }) => plan.name === 'dkt').plan.settings.key).toBe('item');
  expect(inputs[0].mix).toMatchObject({ realRatio: 1, syntheticRatio: 3 });
});

test('an outside model runs in every repeat, and is never shown a test learner', async () => {
  const study = await runStudy(log, {
    ...small,
    models: [MEMORISER],
    realRatios: [0, 1],
    repeats: 2,
    seed: 4,
  });
  expect(study.cells.map(({ model, seed, auc }) => [model, seed, auc])).toEqual(
    [4, 4, 4, 5, 5, 5].map((seed) => ['memoriser', seed, 0.5]),
  );
  expect(judgeStudy(study)).toMatchObject({ floor: undefined, substitutes: [] });
});

test('copied learners stand in for real ones, and grades drawn alone do not', async () => {
  const cohort = simulateCohort({
    learners: 400,
    answersPerLearner: 30,
    items: 16,
    rightWrong: true,
  });
  const study = await runStudy(cohort, {
    ...small,
    models: ['best-lr'],
    generators: ['distribution', 'jitter'],
  });
  const { floor, real, substitutes } = judgeStudy(study);
  expect(floor).toEqual({ name: 'item-mean', auc: figuresOf(study, 'item-mean', realOnly(1)).auc });
  expect(substitutes.map(({ generator, standsIn }) => [generator, standsIn])).toEqual([
    ['jitter', 'yes'],
    ['distribution', 'no'],
  ]);
  const [distribution, jitter] = study.privacy;
  expect(jitter).toMatchObject({ generator: 'jitter', verdict: 'risk-found' });
  expect(jitter.membershipAuc).toBeGreaterThan(distribution.membershipAuc);
  expect(substitutes[0].kept).toBeCloseTo(
    (substitutes[0].figures.auc - floor.auc) / (real.auc - floor.auc),
  );
});

test('a study resumes from its own results only', async () => {
  const resumeFolder = scratchFolder();
  const run = (changes, data = log) => runStudy(data, { ...small, resumeFolder, ...changes });
  const first = await run({});
  expect(await run({})).toEqual({ ...first, resumed: 2 });
  for (const file of readdirSync(resumeFolder)) writeFileSync(join(resumeFolder, file), '{"mod');
  expect(await run({})).toEqual(first);
  expect((await run({ syntheticRatios: [1, 2] })).resumed).toBe(2);

  const regraded = { ...log, grade: log.grade.with(7, 1 - log.grade[7]) };
  expect((await run({}, regraded)).resumed).toBe(0);
  expect((await run({ passMark: 0.7 })).resumed).toBe(0);
  expect((await run({ seed: 1 })).resumed).toBe(0);
});

test("a change to an outside model's settings or code is not resumed over", async () => {
  const folder = scratchFolder();
  const module = join(folder, 'model.mjs');
  writeFileSync(
    module,
    `import m from ${JSON.stringify(MEMORISER)}; export default { ...m, name: 'edited' };`,
  );
  const run = async (settings) =>
    (await runStudy(log, { ...small, models: [module], settings, resumeFolder: folder })).resumed;
  expect([await run({}), await run({ rate: 0.1 }), await run({ rate: 0.2 })]).toEqual([0, 2, 0]);
  appendFileSync(module, '\n// another version');
  expect(await run({})).toBe(0);
});

test.each([
  [{ models: ['nope'] }, /no model "nope"/],
  [{ generators: ['nope'] }, /nope/],
  [{ generators: [] }, /at least one model and one generator/],
  [{ realRatios: [2] }, /real shares from 0 to 1/],
  [{ syntheticRatios: [0] }, /above 0/],
])('%o is refused', async (changes, message) => {
  await expect(runStudy(log, { ...small, ...changes })).rejects.toThrow(message);
});

test('the audit passes latent learners, but never those of a small class', async () => {
  const verdictOn = async (data) =>
    (await runStudy(data, { ...small, generators: ['latent'] })).privacy[0].verdict;
  expect(await verdictOn(simulateCohort({ learners: 200, answersPerLearner: 10 }))).toBe(
    'no-leak-found',
  );
  expect(await verdictOn(log)).toBe('inconclusive');
});
