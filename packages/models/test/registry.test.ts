import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import {
  checkSettings,
  getModel,
  loadModel,
  modelNames,
  modelSource,
  registerModel,
  settingsFromText,
} from '@knowtrace/models';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { cohort } from './cohort.js';

const OUTSIDE = new URL('./fixtures/last-grade.js', import.meta.url);

function moduleWith(text) {
  const path = join(scratchFolder(), 'model.mjs');
  writeFileSync(path, text);
  return path;
}

/** Trains in a fresh thread, which knows nothing of what this one has loaded or registered. */
async function trainInThread(source) {
  const models = new URL('../dist/index.js', import.meta.url).href;
  const worker = new Worker(
    `const { parentPort, workerData: { models, source, log } } = require('node:worker_threads');
    import(models)
      .then(({ getModel }) => getModel(source))
      .then((model) => model.fit(log, { epochs: 1, threads: 1, backend: 'wasm' }))
      .then(({ name }) => parentPort.postMessage({ name, tensorflow: '_tfGlobals' in globalThis }));`,
    { eval: true, workerData: { models, source, log: cohort({ learners: 5, seed: 1 }) } },
  );
  const [message] = await once(worker, 'message');
  await worker.terminate();
  return message;
}

test('an outside model is found by name once registered, and by its source in a thread', async () => {
  await registerModel(OUTSIDE);
  expect(modelNames()).toContain('last-grade');
  const log = cohort({ learners: 5, seed: 1 });
  const fitted = await (await getModel('last-grade')).fit(log);
  expect((await loadModel(fitted.toData())).predict(log)).toEqual(fitted.predict(log));

  expect(await trainInThread(modelSource('last-grade'))).toMatchObject({ name: 'last-grade' });
});

test('only a network loads TensorFlow.js', async () => {
  expect(await trainInThread('bkt')).toMatchObject({ tensorflow: false });
  expect(await trainInThread('dkt')).toMatchObject({ tensorflow: true });
});

test('a model file never gets a module imported', async () => {
  const path = moduleWith(
    "import fs from 'node:fs'; fs.writeFileSync(new URL(import.meta.url + '.ran'), '');",
  );
  await expect(loadModel({ model: path, version: 1, header: {}, arrays: {} })).rejects.toThrow(
    /--model-module/,
  );
  expect(existsSync(`${path}.ran`)).toBe(false);
  await expect(getModel(path)).rejects.toThrow(/default export must be a model/);
  expect(existsSync(`${path}.ran`)).toBe(true);
});

test('unknown names, missing modules and taken names are input errors', async () => {
  await expect(getModel('constructor')).rejects.toThrow(/no model "constructor".*bkt/);
  await expect(getModel('./missing.js')).rejects.toMatchObject({ name: 'InputError' });
  const impostor = moduleWith(
    "export default { name: 'bkt', settings: { shape: {} }, fit() {}, load() {} };",
  );
  await expect(registerModel(impostor)).rejects.toThrow(/already called "bkt"/);
});

test('typed settings get the type that the model wants, and are checked', async () => {
  const bkt = await getModel('bkt');
  const typed = Object.entries({
    'guess-by': '007',
    forgetting: 'false',
    slip: '.1',
    restarts: '2',
  });
  expect(settingsFromText(bkt, typed)).toEqual({
    guessBy: '007',
    forgetting: false,
    slip: 0.1,
    restarts: 2,
  });
  expect(() => checkSettings(bkt, { hidden: 8 })).toThrow(/bkt has no setting "hidden"/);
  expect(() => checkSettings(bkt, { restarts: 'many' })).toThrow(/"restarts" is not valid/);
});
