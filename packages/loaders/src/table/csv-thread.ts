import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';
import type { Input } from '../input/inputs.js';
import type { Block } from './row.js';
import type { Mark } from './splitter.js';

export interface CsvJob {
  readonly path: string;
  readonly from: Mark;
  readonly idColumns: readonly number[];
}

/** The worker answers each request with a chunk's rows, a fault, or nothing at the end. */
export type CsvReply =
  | (Required<Omit<Block, 'dictionary'>> & { readonly bytesRead: number })
  | { readonly fault: string; readonly line?: number }
  | undefined;

/** A reply lies in memory that is used again this many replies later. */
export const CHUNKS_AHEAD = 4;

/** The rest of a large file. A thread splits it and numbers its ids, which is half the work of loading. */
export async function* blocksFromThread(
  job: CsvJob,
  { file, onRead }: Omit<Input, 'open'>,
): AsyncGenerator<Block> {
  const worker = new Worker(new URL('./csv-worker.js', import.meta.url), {
    workerData: job,
    execArgv: [],
  });
  const dictionary = {};
  try {
    const replies = on(worker, 'message') as AsyncIterable<[CsvReply]>;
    for (let i = 0; i < CHUNKS_AHEAD; i++) worker.postMessage('next');
    for await (const [reply] of replies) {
      if (!reply) return;
      if ('fault' in reply) throw new InputError(reply.fault, { file, line: reply.line });
      onRead?.(reply.bytesRead);
      yield { ...reply, dictionary };
      worker.postMessage('next');
    }
  } catch (error) {
    rethrowFileError(error, file);
  } finally {
    await worker.terminate();
  }
}
