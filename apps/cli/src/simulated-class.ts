import { InputError } from '@knowtrace/core';
import { catalogueOf, simulateCohort, simulateCourse } from '@knowtrace/generators';
import { trainRiskModel } from '@knowtrace/graph-kt';
import { DEFAULT_MODEL, getModel } from '@knowtrace/models';
import { importLog, isFreshOrHolds, type TrackerOptions } from '@knowtrace/tracker';
import { printNote } from './output.js';
import { withStore } from './with-store.js';

const COURSE = { seed: 0, concepts: 8 };
/** Short trainings, so that the page is up within seconds. */
const QUICK = { members: 1, epochs: 6 };

/** Fills a database with a simulated cohort, and trains the models that serve it. */
export async function prepareSimulatedClass(db: string): Promise<Omit<TrackerOptions, 'db'>> {
  const log = simulateCohort({ ...COURSE, learners: 240, answersPerLearner: 64 });
  await withStore({ db }, { create: true }, async (store) => {
    if (!(await isFreshOrHolds(store, log))) {
      throw new InputError(
        'The demo would mix simulated answers into this database. Leave out --db.',
      );
    }
    await importLog(store, log);
  });
  printNote('Training on a simulated cohort…');
  const model = await (await getModel(DEFAULT_MODEL)).fit(log, QUICK);
  const risk = await trainRiskModel(log, { concept: 'fractions', members: 1, epochs: 15 });
  return {
    model: model.toData(),
    riskModels: [risk.model.toData()],
    catalogue: catalogueOf(simulateCourse(COURSE)),
  };
}
