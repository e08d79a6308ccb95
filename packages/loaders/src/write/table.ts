import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { InputError } from '@knowtrace/core';
import { writeFileAtomically } from '@knowtrace/core/node';
import { delimitedChunks, jsonLineChunks, type Rows } from './text-rows.js';

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += line;
    if (chunk.length < 2 ** 16) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export const writeLines = (path: string, lines: Iterable<string>) =>
  writeChunks(path, inChunks(lines));

/** Streams into a file, packed if its name ends in .gz. */
function writeChunks(path: string, chunks: Iterable<string | Uint8Array>): Promise<void> {
  if (!/\.gz$/i.test(path)) return writeFileAtomically(path, chunks);
  // A failure of either stream surfaces in the write.
  return writeFileAtomically(
    path,
    pipeline(Readable.from(chunks), createGzip(), () => {}),
  );
}

const extensionOf = (path: string) => /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? '';

/** Refuses a name under which no table can be written, so that long work need not come first. */
export function checkTableName(path: string): void {
  const extension = extensionOf(path);
  if (['xlsx', 'xls', 'ods', 'zip', 'json'].includes(extension)) {
    throw new InputError(
      `A .${extension} file cannot be written. Name a .csv, .tsv, .jsonl or .parquet file.`,
      { file: path },
    );
  }
}

/** Writes a table, whole or not at all. The file's extension chooses the container. */
export async function writeTable(
  path: string,
  header: readonly string[],
  rows: Rows,
): Promise<void> {
  checkTableName(path);
  const extension = extensionOf(path);
  if (extension === 'parquet') {
    const { parquetChunks } = await import('./parquet.js');
    return writeChunks(path, parquetChunks(header, rows));
  }
  if (extension === 'jsonl' || extension === 'ndjson')
    return writeChunks(path, jsonLineChunks(header, rows));
  return writeChunks(path, delimitedChunks(header, rows, extension === 'tsv' ? '\t' : ','));
}
