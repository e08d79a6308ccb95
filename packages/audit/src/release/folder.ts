import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@knowtrace/core';
import { rethrowFileError, writeFileAtomically } from '@knowtrace/core/node';
import { writeLog } from '@knowtrace/loaders';
import { describeData, PUBLIC_FILES, readmeOf } from './description.js';
import type { Release } from './release.js';

/** What file managers leave in any folder that they have shown. */
const LITTER = ['.DS_Store', 'Thumbs.db'];

/** A release replaces `public/` as a whole, so it refuses one that holds anything else. */
export async function checkReleaseFolder(folder: string): Promise<void> {
  const shared = join(folder, 'public');
  const found: string[] = await readdir(shared).catch((error) =>
    error.code === 'ENOENT' ? [] : rethrowFileError(error, shared),
  );
  const ours = found.includes(PUBLIC_FILES.description) ? Object.values(PUBLIC_FILES) : [];
  const foreign = found.find((name) => ![...ours, ...LITTER].includes(name));
  if (foreign !== undefined) {
    throw new InputError(
      `This folder is for the release alone, but it holds "${foreign}". Move that away, or choose another --out.`,
      { file: shared },
    );
  }
}

/**
 * Writes `internal/` and, if the release has data, `public/`. An earlier `public/` goes first and
 * the new one comes last, each by one rename, so it is always whole and belongs to the audit beside it.
 */
export async function writeRelease(
  folder: string,
  { log, ...record }: Release,
  report?: string,
): Promise<{ internal: string; public?: string }> {
  await checkReleaseFolder(folder);
  const [shared, internal] = [join(folder, 'public'), join(folder, 'internal')];
  const staging = join(internal, '.staging');
  const clearStaging = () => rm(staging, { recursive: true, force: true });
  const asJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

  await mkdir(internal, { recursive: true }).catch((error) => rethrowFileError(error, internal));
  await clearStaging();
  await rename(shared, staging).catch(
    (error) => error.code === 'ENOENT' || rethrowFileError(error, shared),
  );
  await clearStaging();

  const { audit, ...about } = record;
  const release = { released: log !== undefined, ...about };
  await writeFileAtomically(join(internal, 'audit.json'), asJson({ ...audit, release }));
  const page = join(internal, 'report.html');
  await (report === undefined ? rm(page, { force: true }) : writeFileAtomically(page, report));
  if (!log) return { internal };

  const description = describeData(log, about.generator, about.privacy);
  try {
    await writeLog(join(staging, PUBLIC_FILES.data), log);
    await writeFileAtomically(join(staging, PUBLIC_FILES.description), asJson(description));
    await writeFileAtomically(join(staging, PUBLIC_FILES.readme), readmeOf(description));
    await rename(staging, shared);
  } finally {
    await clearStaging();
  }
  return { internal, public: shared };
}
