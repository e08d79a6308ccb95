import { InputError } from '@knowtrace/core';
import { exportAnswers } from '@knowtrace/tracker';
import { formatCount, printResult } from '../output.js';
import { type StoreFlags, withStore } from '../with-store.js';

export async function run(flags: StoreFlags & { out: string; learner?: string }): Promise<void> {
  const { out, learner } = flags;
  if (!/\.csv$/i.test(out)) {
    throw new InputError('Name a .csv file. `knowtrace convert` turns it into other formats.');
  }
  const answers = await withStore(flags, { create: false }, (store) =>
    exportAnswers(store, out, learner),
  );
  printResult(flags, { answers, out }, [`Wrote ${formatCount(answers)} answers to ${out}.`]);
}
