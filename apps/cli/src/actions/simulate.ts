import { joinConcepts } from '@knowtrace/core';
import {
  type CohortOptions,
  catalogueOf,
  simulateCohort,
  simulateCourse,
} from '@knowtrace/generators';
import { writeLog, writeTable } from '@knowtrace/loaders';
import { describeSize, type OutputFlags, printResult, sizeOf } from '../output.js';

interface Flags extends OutputFlags, CohortOptions {
  readonly out: string;
  readonly answers: number;
  readonly catalog?: string;
}

export async function run(flags: Flags): Promise<void> {
  const { out, catalog } = flags;
  const log = simulateCohort({ ...flags, answersPerLearner: flags.answers });
  await writeLog(out, log);
  if (catalog) {
    const rows = catalogueOf(simulateCourse(flags)).map((entry) => [
      entry.item,
      joinConcepts(entry.concepts),
      entry.title,
      joinConcepts(entry.prerequisites),
    ]);
    await writeTable(catalog, ['item', 'concept', 'title', 'prerequisites'], rows);
  }
  printResult(flags, { out, catalog, ...sizeOf(log) }, [
    `Wrote ${describeSize(log, 'simulated learners')} to ${out}`,
    ...(catalog ? [`Wrote their items to ${catalog}`] : []),
  ]);
}
