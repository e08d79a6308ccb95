import { isInputError, sum } from '@knowtrace/core';
import type { Chunks } from '../input/bytes.js';
import { LIMITS, megabytes } from '../limits.js';
import { CR, LF, Scanner, UNCLOSED_QUOTE } from './scanner.js';
import { type Batch, type Table, tableOf } from './table.js';

const NEWLINE = Buffer.from('\n');

/** The cells in each of the first rows, had they this delimiter. */
function widths(start: Buffer, delimiter: string): number[] {
  const scanner = new Scanner(delimiter.charCodeAt(0), '');
  scanner.feed(Buffer.concat([start, NEWLINE]), start.length + 1);
  const counts: number[] = [];
  try {
    for (let row = scanner.next(); row && counts.length < 60; row = scanner.next()) {
      counts.push(row.count);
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
    const counts = widths(start, delimiter);
    const split = sum(counts.map((count) => Math.min(count - 1, 2)));
    const even = counts.filter((count, row) => count > 1 && count === counts[row - 1]).length;
    return { delimiter, split, even };
  });
  return ranked.sort((a, b) => b.split - a.split || b.even - a.even)[0].delimiter;
}

async function* batches(chunks: Chunks, scanner: Scanner): AsyncGenerator<Batch> {
  let rest: Buffer = Buffer.alloc(0);
  let waiting: Buffer[] = [];
  let waitingBytes = 0;
  for await (const chunk of chunks) {
    waiting.push(chunk);
    waitingBytes += chunk.length;
    // A long row is scanned again only once it has doubled, which keeps the work linear.
    if (waitingBytes < rest.length && rest.length + waitingBytes <= LIMITS.rowBytes) continue;
    const bytes = Buffer.concat([rest, ...waiting]);
    waiting = [];
    waitingBytes = 0;
    // A last CR may be half of a CR LF.
    const lastFeed = bytes.lastIndexOf(LF);
    scanner.feed(bytes, lastFeed + 2 + bytes.subarray(lastFeed + 1, -1).lastIndexOf(CR));
    yield scanner;
    rest = bytes.subarray(scanner.position);
    if (rest.length > LIMITS.rowBytes) {
      scanner.fail(
        `This row is longer than the limit of ${megabytes(LIMITS.rowBytes)}. Look for a quote (") that is never closed.`,
      );
    }
  }
  const bytes = Buffer.concat([rest, ...waiting, NEWLINE]);
  scanner.feed(bytes, bytes.length);
  yield scanner;
  if (scanner.position < bytes.length) scanner.fail(UNCLOSED_QUOTE);
}

/** `start` is the beginning of `chunks`, and `size` their length where it is known. */
export async function delimitedTable(
  file: string,
  start: Buffer,
  chunks: Chunks,
  size = 0,
): Promise<Table> {
  const sample = start.subarray(0, 2 ** 16);
  const delimiter = findDelimiter(sample);
  const lines = sample.toString('latin1').split('\n').length;
  return {
    ...(await tableOf(file, batches(chunks, new Scanner(delimiter.charCodeAt(0), file)))),
    delimiter,
    expectedRows: Math.min(Math.ceil((size / (sample.length + 1)) * lines), 1e8),
  };
}
