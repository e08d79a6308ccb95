import { InputError } from '@knowtrace/core';
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { rethrowDamaged } from '../input/bytes.js';
import { LIMITS } from '../limits.js';
import { cellText } from './objects.js';
import { type Batch, batchOf, type Table, tableOf } from './table.js';

async function bufferOf(source: string | Buffer): Promise<AsyncBuffer> {
  if (typeof source === 'string') return asyncBufferFromFile(source);
  return new Uint8Array(source).buffer;
}

/** One batch for each row group, which is the unit that Parquet can be read in. */
async function* batches(
  name: string,
  file: AsyncBuffer,
  metadata: FileMetaData,
): AsyncGenerator<Batch> {
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  yield batchOf([[names, 1] as const].values());
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const count = Number(group.num_rows);
    if (count * names.length > LIMITS.sheetCells) {
      const message = `A row group may hold ${LIMITS.sheetCells} cells. Write it with smaller groups.`;
      throw new InputError(message, { file: name });
    }
    const columns = names.map(() => new Array<unknown>(count));
    await parquetRead({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd: rowStart + count,
      onChunk({ columnName, columnData, rowStart: from }) {
        const column = columns[names.indexOf(columnName)];
        for (let i = 0; i < columnData.length; i++) column[from - rowStart + i] = columnData[i];
      },
    });
    function* rows() {
      for (let i = 0; i < count; i++) {
        yield [columns.map((column) => cellText(column[i])), rowStart + i + 1] as const;
      }
    }
    yield batchOf(rows());
    rowStart += count;
  }
}

/** `source` is a path, or the file's bytes. */
export function parquetTable(name: string, source: string | Buffer): Promise<Table> {
  async function* checked() {
    try {
      const file = await bufferOf(source);
      yield* batches(name, file, await parquetMetadataAsync(file));
    } catch (error) {
      rethrowDamaged(error, name, 'Parquet');
    }
  }
  return tableOf(name, checked());
}
