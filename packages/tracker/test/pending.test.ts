import { readFileSync } from 'node:fs';
import { ConflictError, exportAnswers } from '@knowtrace/tracker';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openTracker, scratchFile, train } from './support.js';

const model = await train('item-mean');

const answer = (id, score = 1) => ({ id: `a${id}`, learner: `l${id % 3}`, concept: 'c', score });
const pendingCount = async ({ store }) =>
  (await store.db.selectFrom('kt_answers').select('id').where('indexed', '=', 0).execute()).length;

/** Time alone then indexes nothing, but for each tracker's first commit. */
function stopClock() {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  return clock;
}

test('two writers agree on every answer, whether it is indexed or pending', async () => {
  const clock = stopClock();
  const db = await scratchFile();
  const trackers = [await openTracker(db, model), await openTracker(db)];
  const step = fc.record({
    by: fc.nat(1),
    kind: fc.constantFrom(...Array(12).fill('post'), 'conflict', 'conflict', 'regrade', 'wait'),
    id: fc.nat(150),
  });
  const stored = new Map();
  let mostPending = 0;
  for (const { by, kind, id } of fc.sample(step, { seed: 1, numRuns: 400, unbiased: true })) {
    const [tracker, one] = [trackers[by], answer(id)];
    if (kind === 'wait') clock.mockReturnValue(performance.now() + 2000);
    else if (kind === 'post' || !stored.has(one.id)) {
      expect((await tracker.record(one)).duplicates).toBe(Number(stored.has(one.id)));
      if (!stored.has(one.id)) stored.set(one.id, one);
    } else if (kind === 'conflict') {
      await expect(tracker.record(answer(id, 0.25))).rejects.toThrow(ConflictError);
    } else
      stored.set(one.id, await tracker.regrade(one.id, { score: 0 }).then(() => answer(id, 0)));

    const own = [...stored.values()].filter(({ learner }) => learner === one.learner);
    expect((await trackers[1 - by].answers(one.learner)).answers).toMatchObject(own);
    expect((await trackers[1 - by].mastery(one.learner)).answers).toBe(own.length);
    mostPending = Math.max(mostPending, await pendingCount(tracker));
  }
  expect(mostPending).toBeGreaterThan(5);
});

test('pending answers are bounded, exported and erased', async () => {
  stopClock();
  const db = await scratchFile();
  const tracker = await openTracker(db, model);
  const batch = (first) => Array.from({ length: 3000 }, (_, i) => answer(first + i));
  const counts = [];
  for (let first = 0; first < 15_000; first += 3000) {
    await tracker.record(batch(first));
    counts.push(await pendingCount(tracker));
  }
  expect(counts).toEqual([0, 3000, 6000, 0, 3000]);
  expect(await tracker.record(batch(10_500))).toMatchObject({ accepted: 0 });
  expect(await exportAnswers(tracker.store, `${db}.csv`, 'l1')).toBe(5000);
  await tracker.record({ ...answer(20_000), learner: 'forgotten' });
  expect(await tracker.erase('forgotten')).toBe(1);
  expect(readFileSync(db).includes('forgotten')).toBe(false);
});
