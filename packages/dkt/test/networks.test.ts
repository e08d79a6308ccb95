import { answersOf, logFromAnswers, mean, seededRandom, sigmoid } from '@knowtrace/core';
import { dkt, itemDkt } from '@knowtrace/dkt';
import { describe, expect, test } from 'vitest';
import { backendTests } from '../../../test/support.js';

/** `answer(step, random, level)` gives each answer; a learner's level is standard normal. */
function logOf(learners, length, answer, seed = 1) {
  const random = seededRandom(seed);
  return logFromAnswers(
    Array.from({ length: learners }, (_, l) => {
      const level = random.normal();
      return Array.from({ length }, (_, step) => ({
        learner: `${seed}-${l}`,
        ...answer(step, random, level),
      }));
    }).flat(),
  );
}

const byLevel = (step, random, level) => ({
  item: `q${step % 7}`,
  concepts: [`c${step % 2}`],
  grade: Number(random.uniform() < sigmoid(2 * level)),
});

const meanError = (log, { expected }, counts = () => true) =>
  mean(
    log.grade.map((grade, row) => Math.abs(grade - expected[row])).filter((_, row) => counts(row)),
  );

test('DKT gives what its equations give, worked from its stored weights', async () => {
  const log = logFromAnswers([
    { learner: 'a', concepts: ['x'], grade: 0.75 },
    { learner: 'a', concepts: ['x'], grade: 0.5 },
  ]);
  const model = await dkt.fit(log, { hidden: 1, epochs: 5 });
  const {
    'member0.answers': answers,
    'member0.inputWeights': w,
    'member0.outputs': out,
  } = model.toData().arrays;

  const input = 0.25 * (answers[0] + answers[2]) + 0.75 * (answers[1] + answers[3]);
  const [i, g, , o] = [0, 1, 2, 3].map((gate) => input * w[gate] + 2 * w[4 + gate]);
  const state = sigmoid(o) * Math.tanh(sigmoid(i) * Math.tanh(g));
  const expected = [0, state].map((h) => sigmoid(h * (out[0] + out[2]) + out[1] + out[3]));
  expect([...model.predict(log).expected]).toEqual(expected.map((p) => expect.closeTo(p, 6)));
  expect(model.predict(log).pPass).toEqual(model.predict(log).expected);
});

describe.each([dkt, itemDkt])('$name', (kind) => {
  const quick = { hidden: 16, members: 1 };

  for (const [backend, testOn] of backendTests) {
    testOn(`learns on ${backend}, and its file predicts the same on wasm`, async () => {
      const [train, held] = [logOf(150, 30, byLevel), logOf(50, 30, byLevel, 2)];
      const model = await kind.fit(train, { ...quick, backend });
      const predictions = model.predict(held);
      expect(model.summary.backend).toBe(backend);
      // Without the learner's history the error is 0.5.
      expect(meanError(held, predictions)).toBeLessThan(0.38);
      const onWasm = await kind.load(model.toData(), { backend: 'wasm' });
      expect([...onWasm.predict(held).pPass]).toEqual(
        Array.from(predictions.pPass, (p) => expect.closeTo(p, 5)),
      );
    });
  }

  test('steps through a sequence longer than any batch as it predicts it, to 1e-6', async () => {
    const long = logOf(1, 5000, byLevel);
    const model = await kind.fit(long, { ...quick, epochs: 1 });
    const [state, answers] = [model.start(), answersOf(long, 0)];
    model.advance([{ state, answers: answers.slice(0, -1) }]);
    expect(model.ask([{ state, question: answers.at(-1) }])[0].pPass).toBeCloseTo(
      model.predict(long).pPass.at(-1),
      6,
    );
  });

  test('learns the same on one thread as on two', async () => {
    const log = logOf(300, 40, byLevel);
    const [one, two] = await Promise.all(
      [1, 2].map((threads) => kind.fit(log, { threads, members: 1, epochs: 3 })),
    );
    expect(two.toData().arrays).toEqual(one.toData().arrays);
  });

  test('mastery follows the answers', async () => {
    const model = await kind.fit(logOf(150, 30, byLevel), quick);
    const [weak, strong] = [0, 1].map((grade) => {
      const state = model.start();
      model.advance([{ state, answers: Array(8).fill({ item: 'q0', concepts: ['c0'], grade }) }]);
      return model.mastery(state, ['c0'])[0];
    });
    expect(weak).toBeLessThan(0.35);
    expect(strong).toBeGreaterThan(0.65);
  });

  test('cannot stop early with one learner, and says what to do', () =>
    expect(kind.fit(logOf(1, 9, byLevel))).rejects.toThrow(/at least 2 learners.*epochs/));
});

test("item-dkt does not learn a rare item's grade from its difficulty", async () => {
  const coin = (_step, random) => ({ item: `q${random.int(3000)}`, grade: random.int(2) });
  const [train, held] = [logOf(300, 20, coin), logOf(100, 20, coin, 2)];
  const model = await itemDkt.fit(train, { hidden: 8, members: 1, epochs: 5 });
  // With a leak, it would trust these difficulties and be sure of itself.
  expect(mean(model.predict(held).pPass.map((p) => Math.abs(p - 0.5)))).toBeLessThan(0.08);
});

test("item-dkt reads earlier answers' hints", async () => {
  let hinted = 0;
  const afterHint = (_step, random) => {
    const answer = { item: 'q', grade: 1 - hinted, hints: random.int(2) };
    hinted = answer.hints;
    return answer;
  };
  const [train, held] = [logOf(200, 20, afterHint), logOf(20, 20, afterHint, 2)];
  const model = await itemDkt.fit(train, { hidden: 8, members: 1, epochs: 15 });
  expect(meanError(held, model.predict(held), (row) => row % 20 > 0)).toBeLessThan(0.1);
});
