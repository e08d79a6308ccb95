import { join } from 'node:path';
import { type AuditOptions, audit } from '@knowtrace/audit';
import type { Log } from '@knowtrace/core';
import { loadLog } from '@knowtrace/loaders';
import { auditReport } from '@knowtrace/report';
import { auditLines, NOT_PASSED } from '../audit-lines.js';
import type { DataFlags } from '../data-options.js';
import { listFiles, loadData, loadOptions } from '../load-data.js';
import { type OutputFlags, printNote, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { prepareFolder, writeJson, writeReport } from '../write-results.js';

interface Flags extends DataFlags, OutputFlags, AuditOptions {
  readonly real: string[];
  readonly holdout: string[];
  readonly synthetic: string[];
  readonly out?: string;
}

/** Whether the files are in the own table, and have none of the columns that --map names. */
async function needsNoMap(paths: string[], flags: DataFlags): Promise<boolean> {
  const mapped = Object.values(flags.map ?? {}).filter(Boolean);
  if ((mapped.length === 0 && !flags.format) || paths.includes('-')) return false;
  const plain = { ...loadOptions(flags), map: undefined, format: undefined };
  // Whatever is wrong with a file is told when it is loaded with its flags.
  const loaded = await loadLog(paths, plain).catch(() => undefined);
  return !!loaded?.report.sources.every(({ format, columns, unused }) => {
    const names = [...Object.values(columns), ...unused].map((name) => name.toLowerCase());
    return format === 'knowtrace' && !mapped.some((name) => names.includes(name.toLowerCase()));
  });
}

/** One set of flags serves three inputs, of which some are exports and some were written by Knowtrace. */
async function loadPart(paths: string[], flags: DataFlags): Promise<Log> {
  if (!(await needsNoMap(paths, flags))) return loadData(paths, flags);
  printNote(`Read as Knowtrace's own table, without --map or --format: ${listFiles(paths)}.`);
  return loadData(paths, { ...flags, map: undefined, format: undefined });
}

export async function run(flags: Flags): Promise<void> {
  const { model, seed, passMark, threads, backend, out } = flags;
  const logs = {
    real: await loadPart(flags.real, flags),
    holdout: await loadPart(flags.holdout, flags),
    synthetic: await loadPart(flags.synthetic, flags),
  };
  if (out !== undefined) await prepareFolder(out);
  const options = { model, seed, passMark, threads, backend, onProgress: showProgress };
  const result = await audit(logs, options);

  const lines = auditLines(result);
  if (out !== undefined) {
    const source = `${listFiles(flags.synthetic)}, made from ${listFiles(flags.real)}`;
    await writeJson(join(out, 'audit.json'), result);
    lines.push('', `The report: ${await writeReport(out, await auditReport(result, source))}`);
  }
  printResult(flags, result, lines);
  if (result.verdict !== 'no-leak-found') process.exitCode = NOT_PASSED;
}
