import { InputError, type Log } from '@knowtrace/core';
import { type LoadOptions, type LoadReport, loadLog } from '@knowtrace/loaders';
import type { DataFlags } from './data-options.js';
import { formatCount, printNote } from './output.js';
import { showProgress } from './progress.js';
import { type Outputs, protectInputs } from './protect-inputs.js';

/** Picks the reading flags out of all of a command's flags. */
export function loadOptions(flags: DataFlags): LoadOptions {
  const { format, map, maxScore, ignore, dates, decimal, encoding, sheet, threads } = flags;
  return {
    format,
    map,
    maxScore,
    ignore,
    dates,
    decimal,
    encoding,
    sheet,
    threads,
    onProgress: showProgress,
  };
}

export function listFiles(files: readonly string[]): string {
  const more = files.length > 3 ? ` and ${formatCount(files.length - 3)} more` : '';
  return `${files.slice(0, 3).join(', ')}${more}`;
}

/** What was not read as it stands, in sentences. */
export function loadNotes({ dropped, merged, skipped, notes }: LoadReport): string[] {
  const reasons = Object.entries(dropped).map(([why, count]) => `${formatCount(count)} (${why})`);
  return [
    reasons.length > 0 && `Dropped: ${reasons.join(', ')}.`,
    merged > 0 &&
      `Rows merged, as each named a further concept of an answer: ${formatCount(merged)}.`,
    skipped.length > 0 && `Passed over, as no answers were recognised: ${listFiles(skipped)}.`,
    ...notes,
  ].filter((note) => note !== false);
}

/** Loads a command's data, keeps its outputs off that data, and tells the user what was left out. */
export async function loadData(
  paths: readonly string[],
  flags: DataFlags,
  { keep, outputs = {} }: { keep?: readonly string[]; outputs?: Outputs } = {},
): Promise<Log> {
  await protectInputs(outputs, paths);
  const { log, report } = await loadLog(paths, { ...loadOptions(flags), keep });
  // Which files of a folder are data is known only now.
  await protectInputs(
    outputs,
    report.sources.flatMap(({ files }) => files),
  );
  if (new Set(report.sources.map(({ format }) => format)).size > 1) {
    const parts = report.sources.map(({ files, format }) => `${listFiles(files)} (${format})`);
    printNote(`Joined files of different layouts: ${parts.join('; ')}.`);
  }
  for (const note of loadNotes(report)) printNote(note);
  if (log.learners.length === 0) throw new InputError('There are no answers in the data.');
  return log;
}
