import { InputError } from '@knowtrace/core';
import { catalogueOf, simulateCohort, simulateCourse } from '@knowtrace/generators';
import { DEFAULT_MODEL, getModel } from '@knowtrace/models';
import { importLog, isFreshOrHolds, type TrackerOptions } from '@knowtrace/tracker';
import { printNote } from './output.js';
import { withStore } from './with-store.js';

const COURSE = { seed: 0 };

/** Fills a database with a simulated cohort, and trains the models that serve it. */
export async function prepareSimulatedClass(db: string): Promise<Omit<TrackerOptions, 'db'>> {
  const log = simulateCohort({ ...COURSE, learners: 240 });
  await withStore({ db }, { create: true }, async (store) => {
    if (!(await isFreshOrHolds(store, log))) {
      throw new InputError(
        'The demo would mix simulated answers into this database. Leave out --db.',
      );
    }
    await importLog(store, log);
  });
  printNote('Training on a simulated cohort…');
  const model = await (await getModel(DEFAULT_MODEL)).fit(log);
  return { model: model.toData(), catalogue: catalogueOf(simulateCourse(COURSE)) };
}
