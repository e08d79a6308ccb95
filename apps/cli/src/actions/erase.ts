import { eraseLearners } from '@knowtrace/tracker';
import { formatCount, formatTable, printResult } from '../output.js';
import { type StoreFlags, withStore } from '../with-store.js';

export async function run(ids: string[], flags: StoreFlags): Promise<void> {
  const counts = await withStore(flags, { create: false }, (store) => eraseLearners(store, ids));
  const learners = ids.map((learner, i) => ({ learner, erased: counts[i] }));
  const rows = learners.map(({ learner, erased }) => [learner, formatCount(erased)]);
  printResult(flags, { learners }, formatTable([['learner', 'answers erased'], ...rows]));
}
