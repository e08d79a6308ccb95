import { isInputError, sum } from '@knowtrace/core';
import type { Chunks } from '../input/bytes.js';
import { LIMITS, megabytes } from '../limits.js';
import { TextBuffer } from '../text-buffer.js';
import { type Block, Row } from './row.js';
import { CR, LF, Scanner, UNCLOSED_QUOTE } from './scanner.js';
import { expectedLines, type Table, tableOf } from './table.js';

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
    const counts = widths(start, delimiter);
    const split = sum(counts.map((count) => Math.min(count - 1, 2)));
    const even = counts.filter((count, row) => count > 1 && count === counts[row - 1]).length;
    return { delimiter, split, even };
  });
  return ranked.sort((a, b) => b.split - a.split || b.even - a.even)[0].delimiter;
}

async function* blocks(chunks: Chunks, scanner: Scanner): AsyncGenerator<Block> {
  // One buffer serves for all chunks, which spares the garbage collector.
  const text = new TextBuffer();
  let rest = 0;
  for await (const chunk of chunks) {
    text.append(chunk);
    // A long row is scanned again only once it has doubled, which keeps the work linear.
    if (text.length < 2 * rest && text.length <= LIMITS.rowBytes) continue;
    const bytes = text.written();
    // A last CR may be half of a CR LF.
    const lastFeed = bytes.lastIndexOf(LF);
    yield* scanner.blocks(bytes, lastFeed + 2 + bytes.subarray(lastFeed + 1, -1).lastIndexOf(CR));
    text.discard(scanner.position);
    rest = text.length;
    if (rest > LIMITS.rowBytes) {
      scanner.fail(
        `This row is longer than the limit of ${megabytes(LIMITS.rowBytes)}. Look for a quote (") that is never closed.`,
      );
    }
  }
  text.byte(LF);
  const bytes = text.written();
  yield* scanner.blocks(bytes, bytes.length);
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
  return {
    ...(await tableOf(file, blocks(chunks, new Scanner(delimiter.charCodeAt(0), file)))),
    delimiter,
    expectedRows: expectedLines(sample, size),
  };
}
