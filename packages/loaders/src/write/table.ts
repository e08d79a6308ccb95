import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { writeFileAtomically } from '@knowtrace/core/node';
import { type Cell, csvLine } from './csv.js';

type Rows = Iterable<readonly Cell[]>;

function* delimitedLines(header: readonly string[], rows: Rows, delimiter: string) {
  yield csvLine(header, delimiter);
  for (const row of rows) yield csvLine(row, delimiter);
}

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

/** Streams lines of text into a file, packed if its name ends in .gz. */
export function writeLines(path: string, lines: Iterable<string>): Promise<void> {
  const chunks = inChunks(lines);
  if (!/\.gz$/i.test(path)) return writeFileAtomically(path, chunks);
  // A failure of either stream surfaces in the write.
  return writeFileAtomically(
    path,
    pipeline(Readable.from(chunks), createGzip(), () => {}),
  );
}

/** Writes a table, whole or not at all. The file's extension chooses the container. */
export function writeTable(path: string, header: readonly string[], rows: Rows): Promise<void> {
  const delimiter = /\.tsv(\.gz)?$/i.test(path) ? '\t' : ',';
  return writeLines(path, delimitedLines(header, rows, delimiter));
}
