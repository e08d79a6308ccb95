import { stat } from 'node:fs/promises';
import { InputError } from '@knowtrace/core';
import { type Chunks, gunzip, peek, readWhole, toUtf8 } from '../input/bytes.js';
import type { Input } from '../input/inputs.js';
import type { ReadOptions } from '../options.js';
import { delimitedTable } from './delimited.js';
import { isJson, jsonTables } from './json.js';
import type { Table } from './table.js';

const SAMPLE_BYTES = 2 ** 16;
const BYTE_ORDER_MARKS = [
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
  ['\xef\xbb\xbf', 'utf-8'],
];

/** The tables in a file: one, or one for each sheet. The container is known by its first bytes. */
export async function* openTables(input: Input, options: ReadOptions): AsyncGenerator<Table> {
  const { file } = input;
  let { path } = input;
  const stream = input.open()[Symbol.asyncIterator]();
  try {
    let [start, chunks] = await peek({ [Symbol.asyncIterator]: () => stream }, SAMPLE_BYTES);
    const startsWith = (magic: string) => start.toString('latin1', 0, magic.length) === magic;
    const readThrough = async (decoded: Chunks) => {
      [start, chunks] = await peek(decoded, SAMPLE_BYTES);
    };

    if (startsWith('\x1f\x8b')) {
      await readThrough(gunzip(chunks, file));
      path = undefined;
    }
    if (startsWith('PK\x03\x04')) {
      const { xlsxTables } = await import('./xlsx.js');
      return yield* xlsxTables(file, await readWhole(chunks, file), options.sheet);
    }
    if (startsWith('PAR1\x15')) {
      const { parquetTables } = await import('./parquet.js');
      return yield* parquetTables(file, path ?? (await readWhole(chunks, file)));
    }
    const encoding = BYTE_ORDER_MARKS.find(([mark]) => startsWith(mark))?.[1] ?? options.encoding;
    if (encoding) await readThrough(toUtf8(chunks, encoding));
    if (start.subarray(0, 16).includes(0)) {
      throw new InputError(
        'This is not a table that Knowtrace reads. Save it as CSV or xlsx; for UTF-16 text without a byte-order mark, add --encoding utf-16le.',
        { file },
      );
    }
    const size = path && start.length >= SAMPLE_BYTES ? (await stat(path)).size : 0;
    if (start.length > 0 && isJson(file, start))
      return yield* jsonTables(file, start, chunks, size);
    yield await delimitedTable(
      { file, path: encoding ? undefined : path, onRead: input.onRead },
      start,
      chunks,
      size,
      options.threads,
    );
  } finally {
    await stream.return?.();
  }
}
