import { openSync, readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { isInputError } from '@knowtrace/core';
import { CHUNK_BYTES } from './input/bytes.js';
import { CHUNKS_AHEAD, type CsvJob, type CsvReply } from './table/csv-thread.js';
import { type Block, Row } from './table/row.js';
import { Splitter } from './table/splitter.js';
import { CellCache } from './values/cell-cache.js';

const { path, from, idColumns }: CsvJob = workerData;
let lastCode = 0;
const caches = idColumns.map(() => new CellCache(() => ++lastCode));
const slots: SharedArrayBuffer[] = [];
let replied = 0;

/** A copy of the block in shared memory, with the codes of its ids. */
function shared(block: Block) {
  const slot = replied++ % CHUNKS_AHEAD;
  const words = block.bounds.length;
  const size = 6 * words + block.bytes.length;
  if (!(slots[slot]?.byteLength >= size)) slots[slot] = new SharedArrayBuffer(2 * size);
  const bounds = new Int32Array(slots[slot], 0, words);
  const codes = new Int32Array(slots[slot], 4 * words, words / 2).fill(0);
  const bytes = new Uint8Array(slots[slot], 6 * words, block.bytes.length);
  bounds.set(block.bounds);
  bytes.set(block.bytes);
  for (const row = new Row(block); row.advance(); ) {
    for (let i = 0; i < caches.length; i++) {
      const column = idColumns[i];
      if (column < row.count) codes[row.place(column)] = caches[i].get(row, column);
    }
  }
  return { bytes, bounds, codes };
}

function* replies(): Generator<CsvReply> {
  const splitter = new Splitter(from);
  // The thread closes its files when it ends.
  const handle = openSync(path, 'r');
  const chunk = Buffer.alloc(CHUNK_BYTES);
  try {
    for (let offset = from.offset, size = -1, bytesRead = 0; size !== 0; offset += size) {
      size = readSync(handle, chunk, 0, chunk.length, offset);
      bytesRead += size;
      for (const block of size > 0 ? splitter.push(chunk.subarray(0, size)) : splitter.end()) {
        yield { ...shared(block), bytesRead };
        bytesRead = 0;
      }
    }
  } catch (error) {
    if (!isInputError(error)) throw error;
    yield { fault: error.reason, line: error.place.line };
  }
}

const reader = replies();
parentPort?.on('message', () => parentPort?.postMessage(reader.next().value));
