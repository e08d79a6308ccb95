import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@knowtrace/core';
import { ConflictError, hashKey, importLog, KeyRing, openStore } from '@knowtrace/tracker';
import { expect, test } from 'vitest';
import { cohort, openTracker, scratchFile, stores, train } from './support.js';

const model = await train('item-mean');
const answer = { id: 'a', learner: '007', item: 'q', concept: 'c', score: 3, max_score: 4 };

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(
    `${store}: a retry changes nothing, and a conflict spoils only its request`,
    async () => {
      const tracker = await openTracker(await emptyDatabase(), model);
      const outcomes = await Promise.allSettled([
        tracker.record(answer),
        tracker.record([answer, answer]),
        tracker.record([
          { ...answer, id: 'b' },
          { ...answer, learner: '7' },
        ]),
        tracker.record({ ...answer, id: 'b', score: 0 }),
      ]);
      expect(outcomes).toMatchObject([
        { value: { accepted: 1, duplicates: 0 } },
        { value: { accepted: 0, duplicates: 2 } },
        { reason: expect.any(ConflictError) },
        { value: { accepted: 1 } },
      ]);
      const answers = [answer, { ...answer, id: 'b', score: 0 }];
      expect(await tracker.answers('007')).toEqual({ answers, total: 2 });
    },
  );

  storeTest(`${store}: a retry that comes after a regrade does not undo it`, async () => {
    const tracker = await openTracker(await emptyDatabase(), model);
    await tracker.record(answer);
    await tracker.regrade('a', { score: 2 });
    await tracker.regrade('a', { score: 1 });
    expect(await tracker.record(answer)).toMatchObject({ duplicates: 1 });
    await expect(tracker.record({ ...answer, score: 0 })).rejects.toThrow('another score');
    await expect(tracker.regrade('a', { score: 5 })).rejects.toThrow('above full marks');
    expect((await tracker.answers('007')).answers).toEqual([{ ...answer, score: 1 }]);
  });

  storeTest(`${store}: answers come back as posted, in order of time`, async () => {
    const tracker = await openTracker(await emptyDatabase(), model);
    const learner = "'; -- 🙂".padEnd(512, '学');
    const times = ['2024-03-01T10:00:00.123Z', '2024-01-01', '2024-02-01'];
    const answers = times.map((time) => ({ ...answer, id: time, learner, time, duration: 0.1 }));
    await tracker.record(answers);
    expect(await tracker.answers(learner, { offset: 1, limit: 2 })).toEqual({
      answers: [answers[2], answers[0]],
      total: 3,
    });
    await expect(tracker.record({ ...answer, time: 5 })).rejects.toThrow('Use one kind');
    await tracker.erase(learner);
    await tracker.record({ ...answer, time: 5 });
  });

  storeTest(`${store}: the same import twice stores each answer once`, async () => {
    const { store } = await openTracker(await emptyDatabase(), model);
    const count = cohort.grade.length;
    expect(await importLog(store, cohort)).toEqual({ accepted: count, duplicates: 0 });
    expect(await importLog(store, cohort)).toEqual({ accepted: 0, duplicates: count });
  });

  storeTest(`${store}: a database of a newer version is refused`, async () => {
    const db = await emptyDatabase();
    const { store } = await openTracker(db, model);
    await store.db.insertInto('kt_version').values({ version: 999 }).execute();
    await expect(openStore(db)).rejects.toThrow('newer version of Knowtrace');
  });
}

test('an erased learner leaves no byte in any file', async () => {
  const db = await scratchFile();
  const tracker = await openTracker(db, model);
  const random = seededRandom(1);
  for (let commit = 0; commit < 40; commit++) {
    const learners = Array.from({ length: 200 }, () => `person-${random.int(20)}-`);
    await tracker.record(
      learners.map((learner) => ({ ...answer, learner, id: `${random.uniform()}${learner}` })),
    );
  }
  const onDisk = (text) =>
    readdirSync(dirname(db))
      // Closing this file would release the process's locks on it, and it holds page numbers only.
      .filter((name) => !name.endsWith('-shm'))
      .some((name) => readFileSync(join(dirname(db), name)).includes(text));
  const gone = Array.from({ length: 10 }, (_, i) => `person-${i}-`);
  expect(gone.every(onDisk)).toBe(true);
  await Promise.all([...gone.map((id) => tracker.erase(id)), tracker.record(answer)]);
  expect(gone.filter(onDisk)).toEqual([]);
  expect(onDisk('person-10-')).toBe(true);
  if (process.platform !== 'win32') expect(statSync(db).mode & 0o077).toBe(0);
});

test('a write waits for a lock that another program holds, and reads go on', async () => {
  const db = await scratchFile();
  const [tracker, other] = [await openTracker(db, model), await openTracker(db)];
  const holding = await other.store.db.startTransaction().execute();
  const writing = tracker.record(answer);
  await sleep(200);
  expect((await tracker.mastery('007')).answers).toBe(0);
  await holding.commit().execute();
  expect(await writing).toMatchObject({ accepted: 1 });
  expect(await tracker.erase('007')).toBe(1);
});

test.each([1, 2])('a database of schema %i opens, with its answers, model and key', async (n) => {
  const db = await scratchFile();
  copyFileSync(new URL(`./fixtures/schema-${n}.db`, import.meta.url), db);
  const tracker = await openTracker(db);
  expect(await tracker.record({ ...answer, time: '2024-01-31' })).toMatchObject({ duplicates: 1 });
  expect((await tracker.answers('007')).answers).toMatchObject([
    { id: 'a', score: 1 },
    { id: 'b' },
  ]);
  expect((await tracker.mastery('007')).concepts[0]).toMatchObject({ concept: 'c', answers: 2 });
  expect(await new KeyRing(tracker.store.db).find(hashKey('fixture'))).toMatchObject({
    scopes: ['read'],
  });
  // The later fixture has two more answers, of which the last is pending.
  expect((await tracker.answers('008')).total).toBe(n === 1 ? 0 : 2);
  const last = { id: 'd', learner: '008', item: 'q', concept: 'c', score: 1 };
  expect(await tracker.record(last)).toMatchObject({ duplicates: n - 1 });
});

test('what is not a database is refused and left as it is', async () => {
  const file = await scratchFile();
  writeFileSync(file, 'learner,item,score\n'.repeat(100));
  await expect(openStore(file)).rejects.toThrow('no SQLite database');
  expect(readFileSync(file, 'utf8')).toBe('learner,item,score\n'.repeat(100));
  await expect(openStore(dirname(file))).rejects.toThrow('cannot be opened');
  await expect(openStore('mysql://127.0.0.1/x')).rejects.toThrow('postgres:// URL');
});
