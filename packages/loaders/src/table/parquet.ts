import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '@knowtrace/core';
import { rethrowDamaged } from '../input/bytes.js';
import { LIMITS } from '../limits.js';
import type { Block } from './row.js';
import { type Table, tableOf } from './table.js';

/** The worker answers each request with rows, or with the size of the row group that comes next. */
export type Reply = Block | { readonly comingCells: number; readonly comingBytes: number };

async function* blocks(worker: Worker, file: string): AsyncGenerator<Block> {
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
    if ('bytes' in reply) yield reply;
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
    yield await tableOf(file, blocks(worker, file));
  } finally {
    await worker.terminate();
  }
}
