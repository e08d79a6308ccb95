import { join } from 'node:path';
import { simulateCohort } from '@knowtrace/generators';
import { writeLog } from '@knowtrace/loaders';
import { type TourStop, tourReport } from '@knowtrace/report';
import { compareFlow } from '../demo/compare.js';
import type { DemoFlow } from '../demo/flow.js';
import { releaseFlow } from '../demo/release.js';
import { riskFlow } from '../demo/risk.js';
import { studyFlow } from '../demo/study.js';
import { type OutputFlags, printResult } from '../output.js';
import { describeData, writeReport } from '../write-results.js';

interface Flags extends OutputFlags {
  readonly out: string;
  readonly seed: number;
  readonly threads?: number;
}

/** In the order of the page. The first one's finding heads it. */
const FLOWS: readonly DemoFlow[] = [studyFlow, releaseFlow, compareFlow, riskFlow];

export async function run(flags: Flags): Promise<void> {
  const { out, seed, threads } = flags;
  const log = simulateCohort({
    learners: 400,
    answersPerLearner: 24,
    concepts: 4,
    items: 24,
    seed,
  });
  const data = join(out, 'simulated.csv');
  await writeLog(data, log);

  const stops: TourStop[] = [];
  for (const flow of FLOWS) {
    stops.push({
      command: `knowtrace ${flow.command}`,
      report: await flow.run({ log, seed, threads }),
    });
  }
  const report = await writeReport(out, tourReport(stops, describeData([data], log)));
  const sections = stops.map(({ command, report }) => ({ title: report.title, command }));
  printResult(flags, { report, data, sections }, [
    `The simulated cohort: ${data}`,
    `Open the report in a browser: ${report}`,
    '',
    'To do the same with your own data:',
    ...stops.map(({ command }) => `  ${command}`),
  ]);
}
