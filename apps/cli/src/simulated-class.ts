import { filterAnswers, InputError, range, selectLearners } from '@knowtrace/core';
import { catalogueOf, simulateCohort, simulateCourse } from '@knowtrace/generators';
import { trainRiskModel } from '@knowtrace/graph-kt';
import { DEFAULT_MODEL, getModel } from '@knowtrace/models';
import { importLog, isFreshOrHolds, type TrackerOptions } from '@knowtrace/tracker';
import { printNote } from './output.js';
import { withStore } from './with-store.js';

const COURSE = { seed: 0 };
const LEARNERS = 240;
const CONCEPT = 'fractions';
/** The class is this many days into its course. */
const DAYS = 30;

/** Trains on one simulated class that has finished a course, and stores another that is in the middle of it. */
export async function prepareSimulatedClass(db: string): Promise<Omit<TrackerOptions, 'db'>> {
  const both = simulateCohort({ ...COURSE, learners: 2 * LEARNERS, answersPerLearner: 64 });
  const numbers = range(2 * LEARNERS);
  const present = selectLearners(both, numbers.subarray(0, LEARNERS));
  const past = selectLearners(both, numbers.subarray(LEARNERS));
  const times = present.time as Float64Array;
  const until = times.reduce((a, b) => Math.min(a, b)) + DAYS * 86_400_000;
  const soFar = filterAnswers(present, (row) => times[row] <= until);

  await withStore({ db }, { create: true }, async (store) => {
    if (!(await isFreshOrHolds(store, soFar))) {
      throw new InputError(
        'The demo would mix simulated answers into this database. Leave out --db.',
      );
    }
    await importLog(store, soFar);
  });
  printNote('Training on a simulated cohort…');
  // Short trainings, so that the page is up within seconds.
  const quick = { members: 1, epochs: 6 };
  const model = await (await getModel(DEFAULT_MODEL)).fit(past, quick);
  const risk = await trainRiskModel(past, { concept: CONCEPT, until, members: 1, epochs: 15 });
  return {
    model: model.toData(),
    riskModels: [risk.model.toData()],
    catalogue: catalogueOf(simulateCourse(COURSE)),
  };
}
