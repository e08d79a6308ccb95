import { LIMITS, megabytes } from '../limits.js';
import { TextBuffer } from '../text-buffer.js';
import type { Block } from './row.js';
import { CR, LF, Scanner, UNCLOSED_QUOTE } from './scanner.js';

/** A place in a CSV file at which a row starts. */
export interface Mark {
  readonly file: string;
  readonly delimiter: string;
  readonly offset: number;
  readonly line: number;
}

/** Turns the chunks of a CSV file into blocks of whole rows. A block holds until the next is made. */
export class Splitter {
  private readonly scanner: Scanner;
  /** One buffer serves for all chunks, which spares the garbage collector. */
  private readonly text = new TextBuffer(0);
  private offset: number;
  private rest = 0;

  constructor(private readonly from: Mark) {
    this.scanner = new Scanner(from.delimiter.charCodeAt(0), from.file, from.line);
    this.offset = from.offset;
  }

  /** The first row that has not been given. */
  get mark(): Mark {
    return { ...this.from, offset: this.offset, line: this.scanner.line };
  }

  *push(chunk: Uint8Array): Generator<Block> {
    const { scanner, text } = this;
    text.append(chunk);
    // A long row is scanned again only once it has doubled, which keeps the work linear.
    if (text.length < 2 * this.rest && text.length <= LIMITS.rowBytes) return;
    const bytes = text.written();
    // A last CR may be half of a CR LF.
    const lastFeed = bytes.lastIndexOf(LF);
    yield* scanner.blocks(bytes, lastFeed + 2 + bytes.subarray(lastFeed + 1, -1).lastIndexOf(CR));
    text.discard(scanner.position);
    this.offset += scanner.position;
    this.rest = text.length;
    if (this.rest > LIMITS.rowBytes) {
      scanner.fail(
        `This row is longer than the limit of ${megabytes(LIMITS.rowBytes)}. Look for a quote (") that is never closed.`,
      );
    }
  }

  *end(): Generator<Block> {
    const { scanner, text } = this;
    text.byte(LF);
    yield* scanner.blocks(text.written(), text.length);
    if (scanner.position < text.length) scanner.fail(UNCLOSED_QUOTE);
  }
}
