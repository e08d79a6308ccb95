import type { Log } from '@knowtrace/core';
import { registerModel } from '@knowtrace/models';
import { workerData } from 'piscina';
import { purge } from './answers/rewrite.js';
import { FAILURES, type Outcome, type ThreadSetup } from './background.js';
import { type CourseRequest, courseOf } from './class/course.js';
import { ClassView, type ListRequest } from './class/view.js';
import { compareWithCurrent, splitStored } from './models/compare.js';
import { connect } from './store/open.js';

const setup: ThreadSetup = workerData;
for (const module of setup.modules) await registerModel(module);
const store = await connect(setup.address, true);
const view = new ClassView(store.db, setup);

const tasks = {
  riskConcepts: (_: undefined) => view.risk.concepts(),
  concepts: (since: number) => view.concepts(since),
  atRisk: (request: ListRequest) => view.atRisk(request),
  heatMap: (request: ListRequest) => view.heatMap(request),
  course: (request: CourseRequest) => courseOf(store.db, view.cache, request),
  purge: (_: undefined) => purge(store),
  split: (_: undefined) => splitStored(store.db),
  compare: ({ bytes, held }: { bytes: Uint8Array; held: Log }) =>
    compareWithCurrent(store.db, bytes, held),
};
export type Tasks = typeof tasks;

export default async function run({ task, input }: { task: keyof Tasks; input: never }) {
  try {
    return { result: await tasks[task](input) } satisfies Outcome<unknown>;
  } catch (error) {
    const failure = FAILURES.findIndex((Failure) => error instanceof Failure);
    if (failure < 0) throw error;
    return { failure, message: (error as Error).message } satisfies Outcome<unknown>;
  }
}
