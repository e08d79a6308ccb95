import { type Block, Row } from './row.js';

/** The rows of a file or a sheet, without the empty ones. */
export interface Table {
  readonly file: string;
  /** The first rows, by which the layout is recognised. */
  readonly head: readonly Row[];
  readonly delimiter?: string;
  /** An estimate, so that columns need not be copied as they grow. */
  readonly expectedRows?: number;
  /** Before `each`, a layout may add the columns that hold ids, to have them coded in a large file. */
  readonly idColumns?: number[];
  /** Visits each row from `head[from]` on. It can be called once. */
  each(from: number, visit: (row: Row) => void): Promise<void>;
}

const HEAD_ROWS = 60;
const HEAD_CELLS = 2_000_000;

export async function tableOf(
  file: string,
  blocks: AsyncIterator<Block> | Iterator<Block>,
): Promise<Table> {
  const nextRows = async () => {
    const { done, value } = await blocks.next();
    return done ? undefined : new Row(value);
  };
  const head: Row[] = [];
  let row = await nextRows();
  for (let cells = 0; row && head.length < HEAD_ROWS && cells < HEAD_CELLS; ) {
    if (!row.advance()) row = await nextRows();
    else if (!row.isEmptyFrom(0)) {
      head.push(row.copy());
      cells += row.count;
    }
  }
  return {
    file,
    head,
    async each(from, visit) {
      for (const one of head.slice(from)) visit(one);
      try {
        for (; row; row = await nextRows()) drain(row, visit);
      } finally {
        await blocks.return?.();
      }
    },
  };
}

function drain(row: Row, visit: (row: Row) => void): void {
  while (row.advance()) if (!row.isEmptyFrom(0)) visit(row);
}

/** So that columns need not be copied as they grow: the lines in `size` bytes that begin with `start`. */
export function expectedLines(start: Buffer, size: number): number {
  if (size === 0) return 0;
  const lines = start.toString('latin1').split('\n').length;
  return Math.min(Math.ceil((size / (start.length + 1)) * lines), 1e8);
}
