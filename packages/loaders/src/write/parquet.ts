import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import type { Cell } from './csv.js';

const GROUP_ROWS = 100_000;
const TYPES = { string: 'STRING', number: 'DOUBLE', boolean: 'BOOLEAN' } as const;

function* columnGroups(width: number, rows: Iterable<readonly Cell[]>) {
  const empty = () => Array.from({ length: width }, (): (Cell | null)[] => []);
  let columns = empty();
  for (const cells of rows) {
    if (columns[0].length === GROUP_ROWS) {
      yield columns;
      columns = empty();
    }
    for (let c = 0; c < width; c++)
      columns[c].push(Number.isNaN(cells[c]) ? null : (cells[c] ?? null));
  }
  yield columns;
}

/** A column takes the type of its first values, and is text where those are mixed. */
function typeOf(values: readonly (Cell | null)[]) {
  const [type = 'number', other] = new Set(values.filter((v) => v !== null).map((v) => typeof v));
  return other ? 'STRING' : TYPES[type as keyof typeof TYPES];
}

/** The bytes of a Parquet file, a row group at a time. */
export function* parquetChunks(header: readonly string[], rows: Iterable<readonly Cell[]>) {
  const writer = new ByteWriter();
  let types: ReturnType<typeof typeOf>[] | undefined;
  let parquet: ParquetWriter | undefined;
  for (const columns of columnGroups(header.length, rows)) {
    const known = types ?? columns.map(typeOf);
    types = known;
    const columnData = header.map((name, c) => ({
      name,
      type: known[c],
      data:
        known[c] === 'STRING' ? columns[c].map((v) => (v === null ? v : String(v))) : columns[c],
    }));
    parquet ??= new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }) });
    parquet.write({ columnData, rowGroupSize: GROUP_ROWS });
    yield new Uint8Array(writer.getBuffer());
    // As in the library's own file writer: the buffer starts again, and `offset` runs on.
    writer.index = 0;
  }
  parquet?.finish();
  yield new Uint8Array(writer.getBuffer());
}
