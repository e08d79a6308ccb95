import { importLog } from '@knowtrace/tracker';
import { expect } from 'vitest';
import { cohort, openTracker, stores, train } from './support.js';

const model = await train('bkt');
const concept = 'fractions';

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: without a risk model the class is ranked by mastery`, async () => {
    const tracker = await openTracker(await emptyDatabase(), model);
    expect(await tracker.atRisk(concept)).toMatchObject({ total: 0, learners: [] });
    await expect(tracker.atRisk('fraction')).rejects.toThrow('names the concept');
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
