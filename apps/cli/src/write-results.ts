import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Log } from '@knowtrace/core';
import { rethrowFileError, writeFileAtomically } from '@knowtrace/core/node';
import { type Report, renderReport } from '@knowtrace/report';
import { listFiles } from './load-data.js';
import { describeSize } from './output.js';

/** Makes the folder now, so that a bad path is found before the long work and not after it. */
export async function prepareFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error) => rethrowFileError(error, folder));
}

/** Names the data without its folders, as a report gets passed around. */
export function describeData(paths: readonly string[], log: Log): string {
  const names = listFiles(paths.map((path) => basename(path)));
  return `${names}: ${describeSize(log)}`;
}

/** Writes `report.html` in the folder, and gives its path. */
export async function writeReport(folder: string, report: Report): Promise<string> {
  const file = join(folder, 'report.html');
  await writeFileAtomically(file, renderReport(report));
  return file;
}

export const writeJson = (file: string, value: object): Promise<void> =>
  writeFileAtomically(file, `${JSON.stringify(value, null, 2)}\n`);
