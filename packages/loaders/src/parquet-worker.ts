import { parentPort, workerData } from 'node:worker_threads';
import { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { BlockBuilder, blockOf } from './table/block-builder.js';
import type { Reply } from './table/parquet.js';

const CELLS_IN_BLOCK = 2 ** 17;

/** The header, and then the rows of each row group, which is the unit that Parquet is read in. */
async function* replies(source: string | Uint8Array): AsyncGenerator<Reply> {
  const file =
    typeof source === 'string' ? await asyncBufferFromFile(source) : new Uint8Array(source).buffer;
  const metadata = await parquetMetadataAsync(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  yield blockOf(names, 1);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const count = Number(group.num_rows);
    yield { comingCells: count * names.length, comingBytes: Number(group.total_byte_size) };
    const columns = names.map((): { [row: number]: unknown; length: number } => []);
    await parquetRead({
      file,
      metadata,
      compressors,
      // Text stays bytes, as a block holds it.
      parsers: { stringFromBytes: (bytes) => bytes },
      rowStart,
      rowEnd: rowStart + count,
      onChunk({ columnName, columnData, rowStart: from }) {
        const c = names.indexOf(columnName);
        if (columnData.length === count) columns[c] = columnData;
        else
          for (let i = 0; i < columnData.length; i++)
            columns[c][from - rowStart + i] = columnData[i];
      },
    });
    if (columns.some(({ length }) => length !== count)) throw new Error('a column lacks rows');
    for (let row = 0; row < count; ) {
      const block = new BlockBuilder(CELLS_IN_BLOCK);
      const last = Math.min(count, row + Math.ceil(CELLS_IN_BLOCK / names.length));
      for (; row < last; row++) {
        block.row(columns.length, rowStart + row + 1);
        for (let c = 0; c < columns.length; c++) block.cell(c, columns[c][row]);
      }
      yield block.finish();
    }
    rowStart += count;
  }
}

const reader = replies(workerData);
parentPort?.on('message', async () => {
  const { value } = await reader.next();
  const handedOver = value?.bytes ? [value.bytes.buffer, value.bounds.buffer] : [];
  parentPort?.postMessage(value, handedOver);
});
