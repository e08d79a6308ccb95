import {
  answersOf,
  decodeModel,
  encodeModel,
  type FittedModel,
  filterAnswers,
  gather,
  logFromAnswers,
  type Model,
  seededRandom,
  selectLearners,
} from '@knowtrace/core';
import { evaluatePredictions } from '@knowtrace/metrics';
import { checkSettings, getModel, loadModel, modelNames } from '@knowtrace/models';
import { beforeAll, describe, expect, test } from 'vitest';
import { cohort } from './cohort.js';

const train = cohort({ learners: 300, seed: 1 });
const held = cohort({ learners: 200, seed: 2 });
const few = selectLearners(held, [0, 1, 2, 3, 4]);
const options = { seed: 3, threads: 1 };

const cases = [
  ...modelNames().map((name) => ({ name, settings: {} })),
  { name: 'bkt', settings: { guessBy: 'item', learnBy: 'item', priorBy: 'item' } },
  { name: 'bkt', settings: { pairs: true, priorBy: 'first-answer', partialCredit: false } },
  { name: 'bkt', settings: { bounded: false, forgetting: false } },
];

/** Networks compute in single precision, in an order that depends on the batch. */
const near = (values) => Array.from(values, (value) => expect.closeTo(value, 4));
const score = (model, log) => evaluatePredictions(log, model.predict(log), { resamples: 0 });
const isChance = (value) => value >= 0 && value <= 1;

describe.each(cases)('$name $settings', ({ name, settings }) => {
  let kind: Model;
  let model: FittedModel;
  const fit = (log, more = {}) => kind.fit(log, { ...options, ...settings, ...more });
  beforeAll(async () => {
    kind = await getModel(name);
    model = await fit(train);
  });

  test('describes itself and its settings', () => {
    expect([kind.name, model.name, model.toData().model]).toEqual([name, name, name]);
    expect(model.questions).toEqual(train.questions);
    for (const setting of Object.values(kind.settings.shape)) {
      expect(setting.description).toBeTruthy();
    }
    for (const candidate of [{}, ...(kind.candidates ?? [])]) checkSettings(kind, candidate);
  });

  test('predicts unseen learners', () => {
    const { auc } = score(model, held);
    if (name === 'always-pass') expect(auc).toBe(0.5);
    else expect(auc).toBeGreaterThan(0.62);
  });

  test('reads nothing of the answer that it predicts, nor of a later one', () => {
    const { pPass, expected } = model.predict(few);
    const position = (row, l) => row - few.offsets[l];
    const short = filterAnswers(few, (row, l) => position(row, l) <= 5);
    const isLast = (row) => short.offsets.includes(row + 1);
    const changed = model.predict({
      ...short,
      grade: short.grade.map((grade, row) => (isLast(row) ? 1 - grade : grade)),
      behaviour: {
        duration: short.behaviour.duration.map((value, row) => (isLast(row) ? 900 : value)),
        hints: short.behaviour.hints.map((value, row) => (isLast(row) ? 9 : value)),
      },
    });
    const kept = (values) =>
      few.learners.flatMap((_, l) =>
        [...values.slice(few.offsets[l], few.offsets[l + 1])].slice(0, 6),
      );
    expect([...changed.pPass]).toEqual(near(kept(pPass)));
    expect([...changed.expected]).toEqual(near(kept(expected)));
  });

  test('finds nothing in shuffled grades', async () => {
    const shuffle = (log) => ({
      ...log,
      grade: gather(log.grade, seededRandom(4).permutation(log.grade.length)),
    });
    expect(Math.abs(score(await fit(shuffle(train)), shuffle(held)).auc - 0.5)).toBeLessThan(0.035);
  });

  test('steps to the same numbers as it predicts, one answer or many at a time', () => {
    const { pPass, expected } = model.predict(few);
    const learners = few.learners.map((_, l) => ({
      state: model.start(),
      answers: answersOf(few, l),
      first: few.offsets[l],
    }));
    for (let step = 0; learners.some(({ answers }) => step < answers.length); step++) {
      const active = learners.filter(({ answers }) => step < answers.length);
      const asked = model.ask(
        active.map(({ state, answers }) => ({ state, question: answers[step] })),
      );
      expect(asked.flatMap((each) => [each.expected, each.pPass])).toEqual(
        near(active.flatMap(({ first }) => [expected[first + step], pPass[first + step]])),
      );
      model.advance(active.map(({ state, answers }) => ({ state, answers: [answers[step]] })));
    }

    const [{ answers, state }, atOnce] = [learners[2], model.start()];
    model.advance([{ state: atOnce, answers }]);
    expect(model.mastery(atOnce, ['a', 'b'])).toEqual(near(model.mastery(state, ['a', 'b'])));
  });

  test('is unchanged by saving and loading', async () => {
    const loaded = await loadModel(decodeModel(encodeModel(model.toData())), options);
    expect(loaded.predict(few)).toEqual(model.predict(few));
    expect([loaded.passMark, loaded.questions]).toEqual([model.passMark, model.questions]);
    await expect(loadModel({ ...model.toData(), version: 999 })).rejects.toThrow(/newer version/);
  });

  test('gives one result for one seed', async () => {
    expect((await fit(train)).predict(few)).toEqual(model.predict(few));
  });

  test('copes with unseen items and concepts, and with a very long history', () => {
    const questions = [
      { item: 'new', concepts: ['a'] },
      { item: 'item 1', concepts: ['new', 'b'] },
      { item: 'constructor', concepts: [] },
      { item: '', concepts: ['toString'] },
    ];
    const log = logFromAnswers(
      Array.from({ length: 3000 }, (_, i) => ({
        learner: 'x',
        grade: Number(i < 2000),
        ...questions[i % 4],
      })),
    );
    const { expected, pPass } = model.predict(log);
    const state = model.start();
    model.advance([{ state, answers: answersOf(log, 0).slice(1950, 2050) }]);
    const mastery = model.mastery(state, ['a', 'new', 'never seen']);
    expect([...expected, ...pPass, ...mastery].every(isChance)).toBe(true);
  });

  test('gives an expected grade and a chance of passing on partial credit', async () => {
    const [graded, other] = [5, 6].map((seed) =>
      cohort({ learners: 300, seed, partialCredit: true }),
    );
    const fitted = await fit(graded, { passMark: 0.4 });
    const { mae, auc } = evaluatePredictions(other, fitted.predict(other), {
      passMark: 0.4,
      resamples: 0,
    });
    const flat = other.grade.map(() => 0.5);
    const flatError = evaluatePredictions(
      other,
      { expected: flat, pPass: flat },
      { resamples: 0 },
    ).mae;
    expect(fitted.passMark).toBe(0.4);
    if (name === 'always-pass') return;
    expect(mae).toBeLessThan(0.95 * flatError);
    expect(auc).toBeGreaterThan(0.65);
  });

  test('trains on two learners, and refuses none', async () => {
    const tiny = await fit(selectLearners(train, [0, 1]));
    expect(tiny.predict(few).pPass.every(isChance)).toBe(true);
    await expect(fit(selectLearners(train, []))).rejects.toMatchObject({ name: 'InputError' });
  });
});
