import { join } from 'node:path';
import { judgeStudy, runStudy } from '@knowtrace/experiments';
import { writeTable } from '@knowtrace/loaders';
import { studyFindings, studyReport } from '@knowtrace/report';
import type { DataFlags } from '../data-options.js';
import { type JobFlags, modelColumns, withRunner } from '../jobs.js';
import { loadData } from '../load-data.js';
import { type OutputFlags, printNote, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { describeData, prepareFolder, writeJson, writeReport } from '../write-results.js';

interface Flags extends DataFlags, JobFlags, OutputFlags {
  readonly out: string;
  readonly generators?: string[];
  readonly realRatios?: number[];
  readonly syntheticRatios?: number[];
  readonly repeats: number;
}

const COLUMNS = [
  'model',
  'generator',
  'real_ratio',
  'synthetic_ratio',
  'seed',
  'mae',
  'acc',
  'mcc',
  'auc',
];

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, key } = flags;
  const [results, details] = [join(out, 'results.csv'), join(out, 'study.json')];
  const log = await loadData(paths, flags, {
    keep: await modelColumns(flags),
    outputs: { out: results },
  });
  await prepareFolder(out);
  const study = await withRunner(flags, (where) =>
    runStudy(log, {
      ...flags,
      ...where,
      settings: key && { key },
      resumeFolder: join(out, 'fits'),
      onProgress: showProgress,
    }),
  );
  const { cells, resumed } = study;
  if (resumed > 0) printNote(`Resumed: ${resumed} of ${cells.length} fits were already done.`);

  const rows = cells.map(({ model, generator, realRatio, syntheticRatio, seed, ...scores }) => [
    ...[model, generator, realRatio, syntheticRatio, seed],
    ...[scores.mae, scores.acc, scores.mcc, scores.auc].map((figure) => figure ?? undefined),
  ]);
  await writeTable(results, COLUMNS, rows);
  await writeJson(details, { version: 1, ...study });
  const report = await writeReport(out, await studyReport(study, describeData(paths, log)));

  const findings = studyFindings(study);
  const summary = {
    fits: cells.length,
    resumed,
    findings,
    verdict: judgeStudy(study),
    privacy: study.privacy,
    protocol: cells[0].protocol,
  };
  printResult(flags, { report, results, details, ...summary }, [
    findings.headline,
    ...findings.details.map((detail) => `- ${detail}`),
    '',
    `Report: ${report}`,
    `The figures of all ${cells.length} fits: ${results}`,
  ]);
}
