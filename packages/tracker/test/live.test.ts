import { logFromAnswers, seededRandom, splitConcepts } from '@knowtrace/core';
import { simulateCohort } from '@knowtrace/generators';
import { parseTime } from '@knowtrace/loaders';
import { getModel, modelNames } from '@knowtrace/models';
import { Tracker } from '@knowtrace/tracker';
import { expect, test, vi } from 'vitest';
import { answersOf, cohort, openTracker, scratchFile, stores, train } from './support.js';

/** What `predict` gives for the question, were it added to these answers as the learner's last. */
function batchPrediction(model, answers, { learner, item, concept }) {
  const rows = answers
    .filter((answer) => answer.learner === learner)
    .map((answer) => ({
      ...answer,
      concepts: splitConcepts(answer.concept),
      grade: answer.score / answer.max_score,
      time: answer.time && parseTime(answer.time).value,
    }));
  const last = { learner, item, concepts: splitConcepts(concept), grade: 0, time: 4e12 };
  const { expected, pPass } = model.predict(logFromAnswers([...rows, last], 'date'));
  return [expected.at(-1), pPass.at(-1)];
}

async function expectLiveEqualsBatch(tracker, model, answers, { learner, item, concept }) {
  const live = await tracker.predict({ learner, item, concept });
  const [expected, pPass] = batchPrediction(model, answers, { learner, item, concept });
  expect(Math.abs(live.expected - expected)).toBeLessThan(1e-5);
  expect(Math.abs(live.p_pass - pPass)).toBeLessThan(1e-5);
}

/** Three learners' answers, of which some come late, some share a time and some have none. */
function troubledAnswers() {
  const random = seededRandom(3);
  const log = simulateCohort({ learners: 3, answersPerLearner: 20, concepts: 5, seed: 1 });
  const answers = answersOf(log);
  for (let i = 1; i < answers.length; i++) {
    const trouble = random.int(10);
    if (trouble === 0) answers[i].time = undefined;
    if (trouble === 1) answers[i].time = answers[i - 1].time;
    if (trouble === 2) answers.push(...answers.splice(i, 1));
  }
  return answers;
}

test.each(modelNames())('%s: live equals predict through every kind of change', async (name) => {
  const [db, model, answers] = [await scratchFile(), await train(name), troubledAnswers()];
  const tracker = await Tracker.open({ db, model: model.toData(), cachedLearners: 2 });
  for (const [i, answer] of answers.entries()) {
    await expectLiveEqualsBatch(tracker, model, answers.slice(0, i), answer);
    await tracker.record([answer, answers[Math.floor(i / 2)]]);
  }
  answers[1].score = answers[1].score > 0 ? 0 : answers[1].max_score;
  await tracker.predict(answers[1]);
  await tracker.regrade(answers[1].id, { score: answers[1].score });
  await expectLiveEqualsBatch(tracker, model, answers, answers[1]);
  expect(tracker.load.cachedLearners).toBe(2);
  await tracker.close();

  const restarted = await openTracker(db);
  await Promise.all(answers.map((one) => expectLiveEqualsBatch(restarted, model, answers, one)));
});

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: each server at once sees what the other wrote`, async () => {
    const [db, model, answers] = [await emptyDatabase(), await train('bkt'), troubledAnswers()];
    const [one, other] = [await openTracker(db, model), await openTracker(db, model)];
    for (const [i, answer] of answers.entries()) {
      const [writer, reader] = i % 3 ? [one, other] : [other, one];
      await writer.record(answer);
      await expectLiveEqualsBatch(reader, model, answers.slice(0, i + 1), answer);
    }
    const last = answers.at(-1);
    last.score = last.score > 0 ? 0 : last.max_score;
    await other.predict(last);
    await one.regrade(last.id, { score: last.score });
    await expectLiveEqualsBatch(other, model, answers, last);

    await one.erase(last.learner);
    await one.record(last);
    await expectLiveEqualsBatch(other, model, [last], last);
  });
}

test('a new answer is one step, and only a late one replays its learner', async () => {
  const fitted = await train('elo');
  const advance = vi.spyOn(fitted, 'advance');
  const load = vi.spyOn(await getModel('elo'), 'load').mockResolvedValue(fitted);
  const tracker = await openTracker(await scratchFile(), fitted);
  load.mockRestore();
  const stepsAfter = async (times) => {
    advance.mockClear();
    await tracker.record(times.map((time) => ({ learner: 'a', item: 'q', score: 1, time })));
    await tracker.predict({ learner: 'a', item: 'q' });
    return advance.mock.calls.flat(2).flatMap(({ answers }) => answers).length;
  };
  expect(await stepsAfter(Array.from({ length: 1000 }, (_, i) => i))).toBe(1000);
  expect(await stepsAfter([1000])).toBe(1);
  expect(await stepsAfter([1000, undefined])).toBe(2);
  expect(await stepsAfter([5])).toBe(1004);
});

test('figures say when they are only a prior', async () => {
  const tracker = await openTracker(await scratchFile(), await train('bkt'));
  const { item, concepts } = cohort.questions[0];
  const ask = (question) => tracker.predict({ learner: '__proto__', ...question });
  expect(await ask({ item })).toMatchObject({
    concept: concepts.join(';'),
    prior: true,
    unseen: ['learner'],
  });
  await tracker.record([
    { learner: '__proto__', concept: 'new', score: 1, max_score: 4, time: 1 },
    { learner: '__proto__', concept: 'new', score: 3, max_score: 4, time: 2 },
  ]);
  expect(await ask({ item })).toMatchObject({ prior: false, unseen: [] });
  expect(await ask({ concept: 'new' })).toMatchObject({ prior: false, unseen: ['concept'] });
  expect(await ask({ item: 'x', concept: 'y' })).toMatchObject({ prior: true });
  expect((await tracker.mastery('__proto__', ['new', concepts[0]])).concepts).toMatchObject([
    { prior: false, answers: 2, mean_grade: 0.5, last_grade: 0.75, last_time: 2 },
    { prior: true, answers: 0, mean_grade: null },
  ]);
});
