import { parentPort, workerData } from 'node:worker_threads';
import { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { cellText } from './table/objects.js';
import type { Reply } from './table/parquet.js';
import { Row } from './table/row.js';

const CELLS_IN_BLOCK = 2 ** 17;

function block(cells: string[], width: number, line: number): Reply {
  const { bytes, ends, count } = new Row().fill(cells, line);
  return {
    bytes: new Uint8Array(bytes.subarray(0, ends[count - 1])),
    ends: ends.slice(0, count),
    width,
    line,
  };
}

/** The header, and then the rows of each row group, which is the unit that Parquet is read in. */
async function* replies(source: string | Uint8Array): AsyncGenerator<Reply> {
  const file =
    typeof source === 'string' ? await asyncBufferFromFile(source) : new Uint8Array(source).buffer;
  const metadata = await parquetMetadataAsync(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  yield block(names, names.length, 1);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const count = Number(group.num_rows);
    yield { comingCells: count * names.length, comingBytes: Number(group.total_byte_size) };
    const columns = names.map((): unknown[] => []);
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
    if (columns.some(({ length }) => length !== count)) throw new Error('a column lacks rows');
    for (let row = 0; row < count; ) {
      const line = rowStart + row + 1;
      const cells: string[] = [];
      for (; row < count && cells.length < CELLS_IN_BLOCK; row++) {
        for (const column of columns) cells.push(cellText(column[row]));
      }
      yield block(cells, names.length, line);
    }
    rowStart += count;
  }
}

const reader = replies(workerData);
parentPort?.on('message', async () => parentPort?.postMessage((await reader.next()).value));
