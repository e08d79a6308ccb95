import { filterAnswers } from '@knowtrace/core';
import { simulateCohort } from '@knowtrace/generators';
import { trainRiskModel } from '@knowtrace/graph-kt';
import { importLog } from '@knowtrace/tracker';
import { expect, test } from 'vitest';
import { cohort, openTracker, scratchFile, stores, train } from './support.js';

const model = await train('bkt');
const concept = 'fractions';

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: without a risk model the class is ranked by mastery`, async () => {
    const tracker = await openTracker(await emptyDatabase(), model);
    expect(await tracker.atRisk(concept)).toMatchObject({ total: 0, learners: [] });
    await expect(tracker.atRisk('fraction')).rejects.toThrow('nearest: "fractions"');
    await importLog(tracker.store, cohort);

    const list = await tracker.atRisk(concept);
    const own = await Promise.all(cohort.learners.map((id) => tracker.mastery(id, [concept])));
    const weakestFirst = own
      .map(({ learner, concepts: [shown] }) => ({ learner, ...shown }))
      .filter(({ prior }) => !prior)
      .sort((a, b) => a.mastery - b.mastery);
    expect(list.method).toBe('mastery');
    expect(list.learners.map(({ risk }) => risk)).toEqual(weakestFirst.map((l) => 1 - l.mastery));

    const [{ learner, mastery, answers }] = weakestFirst;
    const map = await tracker.heatMap(concept, { limit: 1 });
    expect(map.learners[0].cells[map.concepts.indexOf(concept)]).toEqual({ mastery, answers });
    const course = await tracker.course(learner, concept);
    expect(course.points).toHaveLength(answers);
    expect(course.points.at(-1).mastery).toBeCloseTo(mastery, 6);
  });

  storeTest(`${store}: an updated list equals a new one, also beyond the cache`, async () => {
    const db = await emptyDatabase();
    const tracker = await openTracker(db, model, { cachedLearners: 3 });
    await importLog(tracker.store, cohort);
    const before = await tracker.atRisk(concept);
    await tracker.record([
      { learner: before.learners[0].learner, concept, score: 1 },
      { learner: 'new', concept, score: 0 },
      { learner: 'elsewhere', concept: 'other', score: 0 },
    ]);
    const { learners, total } = await tracker.atRisk(concept);
    expect(total).toBe(before.total + 1);
    expect(learners).toEqual((await (await openTracker(db, model)).atRisk(concept)).learners);
  });

  storeTest(`${store}: the list is fresh unless an older one is allowed`, async () => {
    const tracker = await openTracker(await emptyDatabase(), model);
    const listed = async (options?) =>
      (await tracker.atRisk(concept, options)).learners.map(({ learner }) => learner);
    await tracker.record({ id: '1', learner: 'Ada', concept, score: 1 });
    expect(await listed()).toEqual(['Ada']);
    await tracker.record({ learner: 'Bo', concept, score: 0.5 });
    expect(await listed({ maxAge: 600 })).toEqual(['Ada']);
    expect(await listed()).toEqual(['Bo', 'Ada']);
    await tracker.regrade('1', { score: 0 });
    expect(await listed()).toEqual(['Ada', 'Bo']);
    expect(await listed({ search: 'bO' })).toEqual(['Bo']);
    await tracker.erase('Ada');
    expect(await listed({ maxAge: 600 })).toEqual(['Bo']);
  });
}

test('with a risk model the list is what the model makes of the stored answers', async () => {
  const log = simulateCohort({ learners: 260, answersPerLearner: 20, concepts: 3 });
  const { model: risk } = await trainRiskModel(log, { concept, members: 1, epochs: 2, threads: 1 });
  const tracker = await openTracker(await scratchFile(), model, { riskModels: [risk.toData()] });
  const expectRankingOf = async (answers) => {
    const wanted = risk.rank(answers, { latest: true, explain: 260 }).learners.map((row) => ({
      learner: row.learner,
      risk: expect.closeTo(row.risk, 5),
      reasons: row.reasons.map(({ text }) => text),
    }));
    const list = await tracker.atRisk(concept, { limit: 5 });
    expect(list).toMatchObject({ method: 'risk-model', learners: wanted.slice(0, 5) });
    const low = await tracker.atRisk(concept, { search: wanted[205].learner, limit: 260 });
    expect(low.learners).toContainEqual(expect.objectContaining(wanted[205]));
  };
  expect(await tracker.atRisk(concept)).toMatchObject({ learners: [] });
  await tracker.record({ learner: 'untimed', concept, score: 0 });
  expect(await tracker.atRisk(concept)).toMatchObject({
    method: 'mastery',
    notes: [expect.stringContaining('need dates as times')],
    total: 1,
  });
  await tracker.erase('untimed');
  await importLog(tracker.store, log);
  await expectRankingOf(log);
  await tracker.erase(log.learners[0]);
  await expectRankingOf(filterAnswers(log, (_row, learner) => learner > 0));
});

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: the list of concepts follows new and erased answers`, async () => {
    const tracker = await openTracker(await emptyDatabase(), await train('item-mean'));
    const post = (learner, concept, time) => tracker.record({ learner, concept, score: 1, time });
    const listed = async () =>
      (await tracker.concepts()).concepts.map(({ concept, answers }) => `${concept} ${answers}`);
    await post('a', 'x', 1);
    await post('a', 'y', 5);
    expect(await listed()).toEqual(['x 1', 'y 1']);
    await post('b', 'x', 20);
    await post('b', 'y;z', 30);
    expect(await listed()).toEqual(['y 2', 'x 2', 'z 1']);
    await tracker.erase('b');
    expect(await listed()).toEqual(['x 1', 'y 1']);
  });
}
