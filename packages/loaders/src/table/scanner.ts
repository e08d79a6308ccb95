/// <reference path="./wasm.d.ts" />
import { InputError } from '@knowtrace/core';
import wasm from '../../build/scan.wasm' with { type: 'bytes' };
import { LIMITS } from '../limits.js';
import { isGuarded } from './formula-guard.js';
import type { Block } from './row.js';

export const LF = 10;
export const CR = 13;
const QUOTE = 34;
const APOSTROPHE = 39;

export const UNCLOSED_QUOTE =
  'A quote (") in this row is never closed. Close it, or write a quote inside a value twice.';

type Result = 'position' | 'line' | 'escapesEnd' | 'fault' | 'UNCLOSED_QUOTE' | 'TOO_MANY_CELLS';

/** See assembly/scan.ts. */
type Kernel = Record<Result, { readonly value: number }> & {
  readonly memory: WebAssembly.Memory;
  begin(from: number, firstLine: number, escapes: number): void;
  scan(...values: [number, number, number, number, number, number]): number;
};

/** The bounds of a chunk's rows mostly fit into one block. */
const BLOCK_BYTES = 2 ** 20;
const PAGE_BYTES = 2 ** 16;

let instance: Kernel | undefined;
/** All scanners share the kernel. This tells whose text it holds. */
let holder: object | undefined;

/**
 * The kernel's memory has the bounds, the escaped cells and the text. A byte can be a row of its
 * own, and a block's last row may be the widest.
 */
function addressesFor({ length }: Buffer) {
  const escapes = Math.min(16 * length, BLOCK_BYTES + 8 * (LIMITS.cellsInRow + 1));
  return { escapes, text: 1.5 * escapes };
}

function kernelWith(text: Buffer, address: number, owner: object): Kernel {
  instance ??= new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
  if (holder === owner) return instance;
  const { memory } = instance;
  // The kernel reads 64 bytes at a time.
  const lacking = address + text.length + 64 - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
  new Uint8Array(memory.buffer).set(text, address);
  holder = owner;
  return instance;
}

/** Undoes doubled quotes and the formula guard, in place. */
function unescapeCell(bytes: Buffer, bounds: Int32Array, cell: number): void {
  const start = bounds[cell];
  let end = bounds[cell + 1];
  if (bytes[start - 1] === QUOTE) {
    let to = start;
    for (let at = start; at < end; at += bytes[at] === QUOTE ? 2 : 1) bytes[to++] = bytes[at];
    bounds[cell + 1] = end = to;
  }
  if (bytes[start] === APOSTROPHE && isGuarded(bytes.toString('utf8', start, end))) bounds[cell]++;
}

/** Splits the text of one CSV file into rows. */
export class Scanner {
  /** Where the first unread row starts. */
  position = 0;
  private bounds = new Int32Array(0);

  constructor(
    private readonly delimiter: number,
    private readonly file: string,
    /** The line of the first unread row. */
    public line = 1,
  ) {}

  /** The whole rows before `limit`, just before which a line end must stand. A block holds until the next. */
  *blocks(bytes: Buffer, limit: number): Generator<Block> {
    const owner = {};
    const { escapes, text } = addressesFor(bytes);
    for (this.position = 0; this.position < limit; ) {
      const kernel = kernelWith(bytes, text, owner);
      kernel.begin(this.position, this.line, escapes);
      const used = kernel.scan(text, limit, this.delimiter, LIMITS.cellsInRow, 0, BLOCK_BYTES) / 4;
      const fault = kernel.fault.value;
      this.position = kernel.position.value;
      this.line = kernel.line.value;

      const words = new Int32Array(kernel.memory.buffer);
      if (this.bounds.length < used) this.bounds = new Int32Array(Math.ceil(used * 1.1));
      const bounds = this.bounds.subarray(0, used);
      bounds.set(words.subarray(0, used));
      for (const address of words.subarray(escapes / 4, kernel.escapesEnd.value / 4)) {
        unescapeCell(bytes, bounds, address / 4);
      }
      yield { bytes, bounds };

      if (fault === kernel.UNCLOSED_QUOTE.value) this.fail(UNCLOSED_QUOTE);
      if (fault === kernel.TOO_MANY_CELLS.value) {
        this.fail(`A row may have ${LIMITS.cellsInRow} cells at most.`);
      }
      if (used < BLOCK_BYTES / 4) return;
    }
  }

  fail(message: string): never {
    throw new InputError(message, { file: this.file, line: this.line });
  }
}
