import { Row } from './row.js';

/** Rows that are ready now. */
export interface Batch {
  next(): Row | undefined;
}

/** The rows of a file or a sheet, without the empty ones. */
export interface Table {
  readonly file: string;
  /** The first rows, by which the layout is recognised. */
  readonly head: readonly Row[];
  readonly delimiter?: string;
  /** An estimate, so that columns need not be copied as they grow. */
  readonly expectedRows?: number;
  /** Visits each row from `head[from]` on. It can be called once. */
  each(from: number, visit: (row: Row) => void): Promise<void>;
}

const HEAD_ROWS = 60;
const HEAD_CELLS = 2_000_000;

export async function tableOf(
  file: string,
  batches: AsyncIterator<Batch> | Iterator<Batch>,
): Promise<Table> {
  const head: Row[] = [];
  let batch = await batches.next();
  for (let cells = 0; !batch.done && head.length < HEAD_ROWS && cells < HEAD_CELLS; ) {
    const row = batch.value.next();
    if (!row) batch = await batches.next();
    else if (!row.isEmptyFrom(0)) {
      head.push(row.copy());
      cells += row.count;
    }
  }
  return {
    file,
    head,
    async each(from, visit) {
      for (const row of head.slice(from)) visit(row);
      for (; !batch.done; batch = await batches.next()) drain(batch.value, visit);
    },
  };
}

function drain(batch: Batch, visit: (row: Row) => void): void {
  for (let row = batch.next(); row; row = batch.next()) if (!row.isEmptyFrom(0)) visit(row);
}

/** A batch of rows that are cells of text, each with its line. */
export function batchOf(rows: Iterator<readonly [cells: readonly string[], line: number]>): Batch {
  const row = new Row();
  return {
    next() {
      const { done, value } = rows.next();
      return done ? undefined : row.fill(value[0], value[1]);
    },
  };
}
