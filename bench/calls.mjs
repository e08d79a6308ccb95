// The library's features, as calls to time.
import { join } from 'node:path';
import { auditFidelity, auditPrivacy, auditUtility, prepareRelease } from '@knowtrace/audit';
import { answerAt, seededRandom, splitLearners } from '@knowtrace/core';
import { compareModels, runStudy } from '@knowtrace/experiments';
import { fitDistributions, simulateCohort, synthesise } from '@knowtrace/generators';
import { trainRiskModel } from '@knowtrace/graph-kt';
import { loadLog, writeLog } from '@knowtrace/loaders';
import { evaluatePredictions } from '@knowtrace/metrics';
import { DEFAULT_MODEL, getModel, masteryTable, modelNames } from '@knowtrace/models';
import { Recommender } from '@knowtrace/recommend';
import { closeStore, importLog, openStore, Tracker } from '@knowtrace/tracker';
import { realData } from './measure.mjs';
import { riskTask } from './shapes.mjs';

/** 32 learners at a time each give an answer, and are asked about their next one. */
function stepLive(model, log) {
  const states = Array.from({ length: 32 }, () => model.start());
  let row = 0;
  const next = () => answerAt(log, row++ % log.grade.length);
  for (let step = 0; step < 100; step++) {
    model.advance(states.map((state) => ({ state, answers: [next()] })));
    model.ask(states.map((state) => ({ state, question: next() })));
  }
}

async function importInto(db, log) {
  const store = await openStore(db);
  await importLog(store, log).finally(() => closeStore(store));
}

async function trackLive(db, model, log) {
  const tracker = await Tracker.open({ db, model: model.toData() });
  const [{ item, concepts }] = log.questions;
  const question = { item: item || undefined, concept: concepts[0] };
  for (let i = 0; i < 100; i++) {
    const learner = log.learners[i % log.learners.length];
    await tracker.record({ id: `live-${i}`, learner, ...question, score: i % 2 });
    await tracker.predict({ learner, ...question });
  }
  await tracker.close();
}

function drain(iterable) {
  for (const _ of iterable);
}

/**
 * Each call has the calls whose results it takes, and a name unless it only prepares. `command`
 * marks long work that the command of that name also times.
 */
export async function libraryCalls({ real, answers, ...course }, folder) {
  const calls = [];
  const add = (name, needs, work, command) => calls[calls.push({ name, needs, work, command }) - 1];
  const [table, db] = [join(folder, 'answers.csv'), join(folder, 'answers.db')];
  const seed = 1;

  const log = real
    ? add('', [], async () => (await loadLog(realData(real))).log)
    : add('simulateCohort', [], () => simulateCohort({ ...course, answersPerLearner: answers }));
  const written = add('writeLog', [log], (log) => writeLog(table, log), 'convert');
  add('loadLog', [written], () => loadLog(table), 'inspect');

  for (const name of modelNames()) {
    const kind = await getModel(name);
    const [settings, said] =
      'epochs' in kind.settings.shape ? [{ epochs: 1 }, ', 1 epoch'] : [{}, ''];
    const model = add(`${name}: fit${said}`, [log], (log) => kind.fit(log, settings));
    const predicted = add(`${name}: predict`, [model, log], (model, log) => model.predict(log));
    add(`${name}: 3,200 live steps`, [model, log], stepLive);
    if (name !== DEFAULT_MODEL) continue;

    add('evaluatePredictions', [log, predicted], evaluatePredictions);
    const master = (model, log) => drain(masteryTable(model, log, 0.95));
    add('masteryTable', [model, log], master, 'mastery');
    const advise = (model, log) => drain(new Recommender(model).recommendFor(log, log.learners));
    add('recommendFor', [model, log], advise, 'recommend');
    const stored = add('importLog', [log], (log) => importInto(db, log), 'import');
    add(
      'Tracker: open, 100 answers and predictions',
      [model, log, stored],
      (model, log) => trackLive(db, model, log),
      'import',
    );
  }

  const parts = add('splitLearners', [log], (log) => splitLearners(log, 0.2, seededRandom(seed)));
  const generate =
    (options) =>
    ({ kept, held }) => ({ real: kept, holdout: held, synthetic: synthesise(kept, options).log });
  const logs = add('synthesise: latent', [parts], generate({ seed }), 'synth');
  add('synthesise: epsilon 3', [parts], generate({ epsilon: 3 }));
  for (const generator of ['distribution', 'resample', 'jitter'])
    add(`synthesise: ${generator}`, [parts], generate({ generator, seed }));
  add('fitDistributions', [log], fitDistributions);

  const quick = { model: 'item-mean', seed };
  add('auditPrivacy', [logs], (logs) => auditPrivacy(logs, seededRandom(seed)), 'audit');
  add('auditFidelity', [logs], (logs) => auditFidelity(logs, seededRandom(seed)), 'audit');
  add('auditUtility: item-mean', [logs], (logs) => auditUtility(logs, quick), 'audit');
  add('prepareRelease: item-mean', [log], (log) => prepareRelease(log, quick), 'release');

  const folds = { models: ['elo', 'bkt'], folds: 2 };
  add('compareModels: elo and bkt, 2 folds', [log], (log) => compareModels(log, folds), 'compare');
  const grid = { models: ['elo'], generators: ['resample'], realRatios: [0], syntheticRatios: [1] };
  add('runStudy: elo, one mix', [log], (log) => runStudy(log, grid), 'experiment');

  const trainRisk = (log, task) => trainRiskModel(log, { ...task, epochs: 3 });
  const risk = add(
    'trainRiskModel, 3 epochs',
    [log, add('', [log], riskTask)],
    trainRisk,
    'risk train',
  );
  add('rank by risk', [risk, log], ({ model }, log) => model.rank(log), 'risk predict');
  return calls;
}
