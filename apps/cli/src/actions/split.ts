import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Log, seededRandom, splitLearners } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';
import { writeLog } from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printResult, sizeOf } from '../output.js';

interface Flags extends DataFlags, OutputFlags {
  readonly out: string;
  readonly test: number;
  readonly seed: number;
  readonly keep?: string[];
}

async function writePart(file: string, log: Log) {
  await writeLog(file, log);
  return { file, ...sizeOf(log) };
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const [trainFile, testFile] = [join(flags.out, 'train.csv'), join(flags.out, 'test.csv')];
  const log = await loadData(paths, flags, {
    keep: flags.keep,
    outputs: { out: [trainFile, testFile] },
  });
  const { kept, held } = splitLearners(log, flags.test, seededRandom(flags.seed));
  // If the run is stopped halfway, an earlier test.csv would share learners with the new train.csv.
  await rm(testFile, { force: true }).catch((error) => rethrowFileError(error, testFile));
  const train = await writePart(trainFile, kept);
  const test = await writePart(testFile, held);
  const rows = [train, test].map(({ file, learners, interactions }) => [
    file,
    formatCount(learners),
    formatCount(interactions),
  ]);
  printResult(flags, { train, test }, formatTable([['File', 'Learners', 'Answers'], ...rows]));
}
