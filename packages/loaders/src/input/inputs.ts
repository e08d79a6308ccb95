import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';
import { CHUNK_BYTES, type Chunks } from './bytes.js';

/** One file: on disk, in an archive, or standard input. */
export interface Input {
  readonly file: string;
  /** Present for a regular file, which can be read at any position. */
  readonly path?: string;
  /** The folder or archive that it came out of, which also holds other things. */
  readonly listedIn?: string;
  /** In bytes, where it is known. */
  readonly size?: number;
  open(): Chunks;
  /** To be told of bytes that are read from `path`, and not through `open`. */
  readonly onRead?: (bytes: number) => void;
}

const TABLE_NAME = /\.(csv|tsv|txt|tab|json|jsonl|ndjson|parquet|xlsx)(\.gz)?$/i;
/** Dot files, and what macOS and Excel leave beside the real files. */
const HIDDEN = /(^|[\\/])(\.|__MACOSX|~\$)/;

const isTableName = (name: string) => TABLE_NAME.test(name) && !HIDDEN.test(name);

/** Puts u2 before u10, as parts of a table are numbered. */
function inNameOrder(inputs: Input[]): Input[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return inputs.sort((a, b) => compare(a.file, b.file));
}

function fileInput(file: string, listedIn?: string, regular = true): Input {
  return {
    file,
    listedIn,
    path: regular ? file : undefined,
    async *open() {
      try {
        // EdNet is 784,000 small files, and setting up a stream costs more than reading one.
        if (listedIn && statSync(file).size < CHUNK_BYTES) yield readFileSync(file);
        else yield* createReadStream(file, { highWaterMark: CHUNK_BYTES });
      } catch (error) {
        rethrowFileError(error, file);
      }
    },
  };
}

async function folderInputs(folder: string, recursive: boolean): Promise<Input[]> {
  const names = await readdir(folder, { recursive }).catch((e) => rethrowFileError(e, folder));
  return inNameOrder(
    names.filter(isTableName).map((name) => fileInput(join(folder, name), folder)),
  );
}

/** The files that a path stands for. An archive stays open until `onClose` is called back. */
export async function inputsAt(
  path: string,
  onClose: (close: () => void) => void,
): Promise<Input[]> {
  if (path === '-') return [{ file: 'standard input', open: () => process.stdin }];
  const found = await stat(path).catch((error) => rethrowFileError(error, path));
  let inputs: Input[] = [{ ...fileInput(path, undefined, found.isFile()), size: found.size }];
  if (found.isDirectory()) inputs = await folderInputs(path, true);
  else if (/\.zip$/i.test(path)) {
    const { parts, close } = await (await import('./zip.js')).openZip(path, path, isTableName);
    onClose(close);
    inputs = inNameOrder(parts);
  }
  if (inputs.length === 0) {
    throw new InputError('This holds no CSV, TSV, JSON, xlsx or Parquet file.', { file: path });
  }
  return inputs;
}

/** The tables in a file's own folder, and in the named folder next to that. */
export async function inputsBeside({ path }: Input, neighbour?: string): Promise<Input[]> {
  if (path === undefined) return [];
  const folders = [dirname(path), ...(neighbour ? [join(dirname(path), '..', neighbour)] : [])];
  return (await Promise.all(folders.filter(existsSync).map((f) => folderInputs(f, false)))).flat();
}
