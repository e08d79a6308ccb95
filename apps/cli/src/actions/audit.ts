import { join } from 'node:path';
import { type AuditOptions, audit } from '@knowtrace/audit';
import { writeFileAtomically } from '@knowtrace/core/node';
import { auditReport } from '@knowtrace/report';
import { auditLines, NOT_PASSED } from '../audit-lines.js';
import type { DataFlags } from '../data-options.js';
import { listFiles, loadData } from '../load-data.js';
import { type OutputFlags, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { prepareFolder, writeReport } from '../write-report.js';

interface Flags extends DataFlags, OutputFlags, AuditOptions {
  readonly real: string[];
  readonly holdout: string[];
  readonly synthetic: string[];
  readonly out?: string;
}

export async function run(flags: Flags): Promise<void> {
  const { model, seed, passMark, threads, backend, out } = flags;
  const logs = {
    real: await loadData(flags.real, flags),
    holdout: await loadData(flags.holdout, flags),
    synthetic: await loadData(flags.synthetic, flags),
  };
  if (out !== undefined) await prepareFolder(out);
  const options = { model, seed, passMark, threads, backend, onProgress: showProgress };
  const result = await audit(logs, options);

  const lines = auditLines(result);
  if (out !== undefined) {
    const source = `${listFiles(flags.synthetic)}, made from ${listFiles(flags.real)}`;
    await writeFileAtomically(join(out, 'audit.json'), `${JSON.stringify(result, null, 2)}\n`);
    lines.push('', `The report: ${await writeReport(out, await auditReport(result, source))}`);
  }
  printResult(flags, result, lines);
  if (result.verdict !== 'no-leak-found') process.exitCode = NOT_PASSED;
}
