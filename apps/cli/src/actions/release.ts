import { join } from 'node:path';
import {
  checkReleaseFolder,
  prepareRelease,
  type ReleaseOptions,
  writeRelease,
} from '@knowtrace/audit';
import { checkSynthesis } from '@knowtrace/generators';
import { releaseReport, renderReport } from '@knowtrace/report';
import { auditLines, NOT_PASSED } from '../audit-lines.js';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { type OutputFlags, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { describeData, prepareFolder } from '../write-results.js';

interface Flags extends DataFlags, OutputFlags, ReleaseOptions {
  readonly out: string;
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  checkSynthesis(flags);
  await checkReleaseFolder(flags.out);
  const outputs = { out: join(flags.out, 'public', 'synthetic.csv') };
  const data = await loadData(paths, flags, { outputs });
  await prepareFolder(flags.out);
  const release = await prepareRelease(data, { ...flags, onProgress: showProgress });
  const report = renderReport(await releaseReport(release, describeData(paths, data)));
  const folders = await writeRelease(flags.out, release, report);

  const { audit, summary, log, generator } = release;
  printResult(flags, { ...audit, summary, released: log !== undefined, generator, ...folders }, [
    ...auditLines(audit, summary),
    '',
    ...(folders.public ? [`To share: ${folders.public}`] : []),
    `To keep, as it comes from real data: ${join(folders.internal, 'report.html')}`,
  ]);
  if (!log) process.exitCode = NOT_PASSED;
}
