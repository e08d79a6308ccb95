import { join } from 'node:path';
import { type Comparison, compareModels } from '@knowtrace/experiments';
import type { Evaluation } from '@knowtrace/metrics';
import { comparisonFindings, comparisonReport, formatFixed } from '@knowtrace/report';
import type { DataFlags } from '../data-options.js';
import { type JobFlags, modelColumns, withRunner } from '../jobs.js';
import { loadData } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { describeData, prepareFolder, writeJson, writeReport } from '../write-results.js';

interface Flags extends DataFlags, JobFlags, OutputFlags {
  readonly out?: string;
  readonly folds: number;
  readonly group?: string;
  readonly search?: boolean;
}

const fixed = (figure: number | null) => formatFixed(figure);
const interval = (of: Evaluation | null) => of?.intervals.auc?.map(fixed).join(' to ') ?? '';

function tables({ models, group }: Comparison): string[] {
  const overall = formatTable([
    [
      'Model',
      'AUC',
      '95% interval',
      'AUC less the best',
      'MAE',
      'RMSE',
      'ACC',
      'MCC',
      'ECE',
      'Fit (s)',
    ],
    ...models.map((each) => [
      each.model,
      fixed(each.auc),
      interval(each),
      interval(each.difference),
      ...[each.mae, each.rmse, each.acc, each.mcc, each.ece].map(fixed),
      each.fitSeconds.toFixed(2),
    ]),
  ]);
  const sliced = (slices: 'byHistory' | 'byGroup', heading: string) => [
    '',
    ...formatTable([
      [`AUC by ${heading}`, 'Answers', ...models.map(({ model }) => model)],
      ...models[0][slices].map(({ label, scored }, s) => [
        label,
        formatCount(scored),
        ...models.map((each) => fixed(each[slices][s].auc)),
      ]),
    ]),
  ];
  return [
    ...overall,
    ...sliced('byHistory', 'earlier answers'),
    ...(group ? sliced('byGroup', group) : []),
  ];
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, group, key } = flags;
  const keep = [...(await modelColumns(flags)), ...(group === undefined ? [] : [group])];
  const log = await loadData(paths, flags, { keep });
  if (out !== undefined) await prepareFolder(out);
  const comparison = await withRunner(flags, (where) =>
    compareModels(log, { ...flags, ...where, settings: key && { key }, onProgress: showProgress }),
  );

  let report: string | undefined;
  if (out !== undefined) {
    await writeJson(join(out, 'comparison.json'), { version: 1, ...comparison });
    report = await writeReport(out, await comparisonReport(comparison, describeData(paths, log)));
  }
  const findings = comparisonFindings(comparison);
  printResult(flags, { ...comparison, findings, report }, [
    findings.headline,
    '',
    ...tables(comparison),
    '',
    comparison.protocol,
    '',
    report
      ? `Report: ${report}`
      : 'Add --out FOLDER for a report with calibration and learning curves.',
  ]);
}
