import { join } from 'node:path';
import { simulateCohort } from '@knowtrace/generators';
import { logToObjects } from '@knowtrace/loaders';
import { getModel } from '@knowtrace/models';
import { Tracker } from '@knowtrace/tracker';
import { onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { postgresTest, scratchDatabase } from '../../experiments/test/support.js';

export const scratchFile = async () => join(scratchFolder(), 'answers.db');

/** Each store, with the `test` that runs on it and a function that gives an empty database. */
export const stores = [
  ['SQLite', test, scratchFile],
  ['PostgreSQL', postgresTest, scratchDatabase],
];

export const cohort = simulateCohort({ learners: 60, answersPerLearner: 20, concepts: 4, seed: 1 });

export const answersOf = (log) => [...logToObjects(log)].map((row, i) => ({ id: `a${i}`, ...row }));

export async function train(name, log = cohort) {
  return (await getModel(name)).fit(log, { threads: 1, epochs: 2 });
}

/** A tracker that is closed when the running test ends. */
export async function openTracker(db, model?, options = {}) {
  const tracker = await Tracker.open({ db, model: model?.toData(), ...options });
  onTestFinished(() => tracker.close());
  return tracker;
}
