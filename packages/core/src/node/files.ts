import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { InputError } from '../errors.js';
import { decodeModel, encodeModel, type ModelData } from '../model/file.js';

type Chunk = string | Uint8Array;

const REMEDIES: Record<string, string> = {
  ENOENT: 'There is no such file or folder. Check the path.',
  EISDIR: 'This is a folder. Name a file.',
  ENOTDIR: 'A part of this path is a file, not a folder. Check the path.',
  EEXIST: 'A part of this path is a file, not a folder. Check the path.',
  EACCES: 'Permission was denied. Check who owns it, or choose another place.',
  EROFS: 'The disk is read-only. Choose another place.',
  ENOSPC: 'The disk is full. Free some space, or choose another place.',
};

/** Throws an `InputError` for a file error that the user can mend, and any other as it is. */
export function rethrowFileError(error: unknown, file: string): never {
  const remedy = REMEDIES[(error as NodeJS.ErrnoException).code ?? ''];
  throw remedy ? new InputError(remedy, { file }) : error;
}

/** Writes the whole file or nothing, also when the process is interrupted. Folders are created. */
export async function writeFileAtomically(
  path: string,
  content: Chunk | Iterable<Chunk> | AsyncIterable<Chunk>,
): Promise<void> {
  // A rename would replace a device or a pipe, such as /dev/stdout, with a file.
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) {
    return writeFile(path, content).catch((error) => rethrowFileError(error, path));
  }

  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  const stopWatching = onExit(() => rmSync(temporary, { force: true }));
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(temporary, content, { flush: true, mode: existing?.mode });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    rethrowFileError(error, path);
  } finally {
    stopWatching();
  }
}

export function writeModelFile(path: string, data: ModelData): Promise<void> {
  return writeFileAtomically(path, encodeModel(data));
}

export async function readModelFile(path: string): Promise<ModelData> {
  return decodeModel(await readFile(path).catch((error) => rethrowFileError(error, path)), path);
}
