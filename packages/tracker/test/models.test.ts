import { runWorker } from '@knowtrace/experiments';
import {
  activateModel,
  closeStore,
  deleteModel,
  findModel,
  importLog,
  openStore,
  rollBackModel,
} from '@knowtrace/tracker';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cohort, openTracker, scratchFile, stores, train } from './support.js';

const naive = await train('always-pass');

const ended = (db, id) =>
  vi.waitUntil(
    async () => {
      const model = await findModel(db, id);
      return model.status !== 'training' && model;
    },
    { timeout: 120_000, interval: 100 },
  );

function startWorker(db) {
  const controller = new AbortController();
  const working = runWorker({ db, signal: controller.signal });
  onTestFinished(() => {
    controller.abort();
    return working;
  });
}

for (const [store, storeTest, emptyDatabase] of stores) {
  storeTest(`${store}: retrain, compare, switch and roll back, on every server`, async () => {
    const address = await emptyDatabase();
    const [tracker, other] = [await openTracker(address, naive), await openTracker(address)];
    const { db } = tracker.store;
    if (tracker.store.kind === 'postgres') startWorker(address);
    await importLog(tracker.store, cohort);
    const ask = () => other.predict({ learner: cohort.learners[0], concept: 'fractions' });
    const before = await ask();

    const { id } = await tracker.retrain({ model: 'elo' });
    await expect(other.retrain()).rejects.toThrow('still in training');
    await expect(activateModel(db, id)).rejects.toThrow('"training"');
    expect(await ended(db, id)).toMatchObject({
      status: 'ready',
      active: false,
      comparison: { against: before.model, verdict: 'better', current: { auc: 0.5 } },
    });
    expect(await ask()).toEqual(before);

    await activateModel(db, id);
    expect((await ask()).expected).not.toBe(before.expected);
    await expect(deleteModel(db, id)).rejects.toThrow('in service');
    const restarted = await openTracker(address, naive);
    expect(await restarted.modelInService()).toEqual({ id, name: 'elo', given: false });

    await rollBackModel(db);
    expect(await ask()).toEqual(before);
    await expect(rollBackModel(db)).rejects.toThrow('no earlier model');
  });
}

test('"if-better" switches to a better model only', async () => {
  const tracker = await openTracker(await scratchFile(), naive);
  await importLog(tracker.store, cohort);
  const retrain = async (model) =>
    ended(tracker.store.db, (await tracker.retrain({ model, activate: 'if-better' })).id);
  expect(await retrain('elo')).toMatchObject({ active: true });
  expect(await retrain('always-pass')).toMatchObject({
    active: false,
    comparison: { verdict: 'worse' },
  });
});

test('retraining explains what stops it', async () => {
  const tracker = await openTracker(await scratchFile(), naive);
  await expect(tracker.retrain({ model: './module.js' })).rejects.toThrow('There is no model');
  await expect(tracker.retrain({ settings: { nonsense: 1 } })).rejects.toThrow('nonsense');
  const { id } = await tracker.retrain();
  expect(await ended(tracker.store.db, id)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('too few'),
  });
});

test('another model file goes into service', async () => {
  const db = await scratchFile();
  await expect(openTracker(db)).rejects.toThrow('no such database');
  await closeStore(await openStore(db));
  await expect(openTracker(db)).rejects.toThrow('no model yet');
  for (const model of [naive, await train('elo'), naive]) {
    const tracker = await openTracker(db, model);
    expect(await tracker.modelInService()).toMatchObject({ name: model.name, given: true });
  }
});
