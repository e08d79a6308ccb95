import { InputError, type Log } from '@knowtrace/core';
import { loadLog, type Source } from '@knowtrace/loaders';
import { importLog } from '@knowtrace/tracker';
import type { DataFlags } from '../data-options.js';
import { loadNotes, loadOptions } from '../load-data.js';
import { formatCount, printNote, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { type StoreFlags, withStore } from '../with-store.js';

/** Only in the own table does a column `id` name the answer, as it does in a post. */
const hasIds = ({ format, unused }: Source) =>
  format === 'knowtrace' && unused.some((name) => name.toLowerCase() === 'id');

async function loadWithIds(paths: string[], flags: DataFlags): Promise<Log> {
  let { log, report } = await loadLog(paths, loadOptions(flags));
  if (report.sources.some(hasIds) && !flags.ignore?.includes('id')) {
    if (paths.includes('-')) throw new InputError('Answers with ids are read twice. Name a file.');
    ({ log, report } = await loadLog(paths, { ...loadOptions(flags), keep: ['id'] }));
  }
  for (const note of loadNotes(report)) printNote(note);
  return log;
}

export async function run(paths: string[], flags: DataFlags & StoreFlags): Promise<void> {
  const log = await loadWithIds(paths, flags);
  const counts = await withStore(flags, { create: true }, (store) =>
    importLog(store, log, showProgress),
  );
  printResult(flags, counts, [
    `Stored ${formatCount(counts.accepted)} new answers; ${formatCount(counts.duplicates)} were already there.`,
  ]);
}
