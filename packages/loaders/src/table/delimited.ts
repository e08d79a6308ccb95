import { availableParallelism } from 'node:os';
import { isInputError, sum } from '@knowtrace/core';
import type { Chunks } from '../input/bytes.js';
import type { Input } from '../input/inputs.js';
import { MB } from '../limits.js';
import { type Block, Row } from './row.js';
import { Scanner } from './scanner.js';
import { Splitter } from './splitter.js';
import { expectedLines, type Table, tableOf } from './table.js';

/** From this size on, a thread gains more than its start costs. */
const LARGE_FILE_BYTES = 32 * MB;
const NEWLINE = Buffer.from('\n');

/** The cells in each of the first rows, had they this delimiter. */
function widths(start: Buffer, delimiter: string): number[] {
  const scanner = new Scanner(delimiter.charCodeAt(0), '');
  const counts: number[] = [];
  try {
    for (const block of scanner.blocks(Buffer.concat([start, NEWLINE]), start.length + 1)) {
      for (const row = new Row(block); row.advance(); ) {
        if (counts.push(row.count) === 60) return counts;
      }
    }
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
  return counts;
}

/** The delimiter that splits most rows into three or more cells, and then most evenly. */
function findDelimiter(start: Buffer): string {
  const declared = /^"?sep=([,;\t|])/i.exec(start.toString('latin1', 0, 6));
  if (declared) return declared[1];
  const ranked = [',', '\t', ';', '|'].map((delimiter) => {
    const counts = start.includes(delimiter) ? widths(start, delimiter) : [];
    const split = sum(counts.map((count) => Math.min(count - 1, 2)));
    const even = counts.filter((count, row) => count > 1 && count === counts[row - 1]).length;
    return { delimiter, split, even };
  });
  return ranked.sort((a, b) => b.split - a.split || b.even - a.even)[0].delimiter;
}

/**
 * `start` is the beginning of `chunks`, and `size` their length where it is known. The input has a
 * `path` only if the chunks are that file's very bytes.
 */
export async function delimitedTable(
  input: Omit<Input, 'open'>,
  start: Buffer,
  chunks: Chunks,
  size = 0,
  threads = availableParallelism(),
): Promise<Table> {
  const { file, path } = input;
  const sample = start.subarray(0, 2 ** 16);
  const delimiter = findDelimiter(sample);
  const idColumns: number[] = [];
  const isLarge = path !== undefined && size >= LARGE_FILE_BYTES && threads > 1;

  async function* blocks(): AsyncGenerator<Block> {
    const splitter = new Splitter({ file, delimiter, offset: 0, line: 1 });
    for await (const chunk of chunks) {
      yield* splitter.push(chunk);
      if (!isLarge || idColumns.length === 0) continue;
      const { blocksFromThread } = await import('./csv-thread.js');
      return yield* blocksFromThread({ path, from: splitter.mark, idColumns }, input);
    }
    yield* splitter.end();
  }
  const table = await tableOf(file, blocks());
  return Object.assign(table, { delimiter, idColumns, expectedRows: expectedLines(sample, size) });
}
