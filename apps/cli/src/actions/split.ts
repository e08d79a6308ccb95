import { join } from 'node:path';
import { type Log, seededRandom, splitLearners } from '@knowtrace/core';
import { writeLog } from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printResult } from '../output.js';

interface Flags extends DataFlags, OutputFlags {
  readonly out: string;
  readonly test: number;
  readonly seed: number;
  readonly keep?: string[];
}

async function writePart(file: string, log: Log) {
  await writeLog(file, log);
  return { file, learners: log.learners.length, interactions: log.grade.length };
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const log = await loadData(paths, flags, { keep: flags.keep });
  const { kept, held } = splitLearners(log, flags.test, seededRandom(flags.seed));
  const train = await writePart(join(flags.out, 'train.csv'), kept);
  const test = await writePart(join(flags.out, 'test.csv'), held);
  const rows = [train, test].map(({ file, learners, interactions }) => [
    file,
    formatCount(learners),
    formatCount(interactions),
  ]);
  printResult(flags, { train, test }, formatTable([['File', 'Learners', 'Answers'], ...rows]));
}
