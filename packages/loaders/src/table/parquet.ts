import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '@knowtrace/core';
import { rethrowDamaged } from '../input/bytes.js';
import { LIMITS } from '../limits.js';
import { Row } from './row.js';
import { type Batch, type Table, tableOf } from './table.js';

/** Rows of `width` cells each. Cell i ends at `ends[i]`, and starts where the one before ends. */
interface Block {
  readonly bytes: Uint8Array;
  readonly ends: Int32Array;
  readonly width: number;
  readonly line: number;
}

/** The worker answers each request with rows, or with the size of the row group that comes next. */
export type Reply = Block | { readonly comingCells: number; readonly comingBytes: number };

function blockBatch({ bytes, ends, width, line }: Block): Batch {
  const row = new Row();
  row.bytes = Buffer.from(bytes.buffer);
  row.reserve(width);
  row.count = width;
  row.line = line - 1;
  let cell = 0;
  return {
    next() {
      if (cell >= ends.length) return undefined;
      for (let c = 0; c < width; c++, cell++) {
        row.starts[c] = cell === 0 ? 0 : ends[cell - 1];
        row.ends[c] = ends[cell];
      }
      row.line++;
      return row;
    },
  };
}

async function* batches(worker: Worker, file: string): AsyncGenerator<Batch> {
  const stall = new AbortController();
  const replies = on(worker, 'message', { signal: stall.signal });
  /** Many times what decoding takes on a busy machine. */
  let patienceMs = 10_000;
  worker.postMessage('next');
  for (;;) {
    const timer = setTimeout(() => stall.abort(), patienceMs);
    const { value } = await replies
      .next()
      .catch((error) =>
        rethrowDamaged(
          stall.signal.aborted ? new Error('decoding does not end') : error,
          file,
          'Parquet',
        ),
      )
      .finally(() => clearTimeout(timer));
    const [reply] = value as [Reply | undefined];
    if (!reply) return;
    if ('comingCells' in reply) {
      if (reply.comingCells > LIMITS.sheetCells) {
        const message = `A row group may hold ${LIMITS.sheetCells} cells. Write it with smaller groups.`;
        throw new InputError(message, { file });
      }
      patienceMs = 10_000 + Math.min(reply.comingCells / 50 + reply.comingBytes / 2000, 600_000);
    }
    worker.postMessage('next');
    if ('bytes' in reply) yield blockBatch(reply);
  }
}

/**
 * `source` is a path, or the file's bytes. A thread decodes it, because on a damaged file the
 * library can loop for ever, or fail in a promise that nobody awaits.
 */
export async function* parquetTables(file: string, source: string | Buffer): AsyncGenerator<Table> {
  const worker = new Worker(new URL('./parquet-worker.js', import.meta.url), {
    workerData: source,
    execArgv: [],
  });
  try {
    yield await tableOf(file, batches(worker, file));
  } finally {
    await worker.terminate();
  }
}
