import { InputError } from '@knowtrace/core';
import { MAX_THREADS, SCRATCH_BYTES } from './board.js';

const PAGE = 65_536;
const MAX_PAGES = 65_536;
const SCRATCH_END = (MAX_THREADS + 1) * SCRATCH_BYTES;

/** After each thread's scratch memory comes the shelf (see shelf.ts), then the stack. */
export const SHELF = { start: SCRATCH_END, end: SCRATCH_END + 128 * PAGE };

/** Rows of 32-bit floats in the kernels' memory. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly columns: number;
}

/** The memory that the kernels' threads share. It is a stack: `release` frees all since a `mark`. */
export const memory = new WebAssembly.Memory({
  initial: SHELF.end / PAGE,
  maximum: MAX_PAGES,
  shared: true,
});

let buffer = memory.buffer;
let top = SHELF.end;

export const mark = (): number => top;

export function release(to: number): void {
  top = to;
}

/** Room for so many 32-bit words, not cleared, and with a spare vector at the end. */
export function allocate(words: number): number {
  const address = top;
  const end = address + Math.ceil((words + 4) / 16) * 64;
  if (end > buffer.byteLength) {
    const [have, need] = [buffer.byteLength / PAGE, Math.ceil(end / PAGE)];
    if (need > MAX_PAGES) {
      throw new InputError(
        'The network needs more than 4 GB. Use fewer hidden units or a smaller batch.',
      );
    }
    memory.grow(Math.min(need + 256, MAX_PAGES) - have);
    buffer = memory.buffer;
  }
  top = end;
  return address;
}

export function allocateMatrix(rows: number, columns: number): Matrix {
  return { address: allocate(rows * columns), rows, columns };
}

export function valuesOf({ address, rows, columns }: Matrix): Float32Array {
  return new Float32Array(buffer, address, rows * columns);
}

/** Some consecutive rows, without a copy. */
export function rowsOf({ address, columns }: Matrix, first: number, rows: number): Matrix {
  return { address: address + first * columns * 4, rows, columns };
}

/** Copies an array in, and gives its address. */
export function put(values: Float32Array | Int32Array): number {
  const address = allocate(values.length);
  new (values instanceof Int32Array ? Int32Array : Float32Array)(
    buffer as ArrayBuffer,
    address,
    values.length,
  ).set(values);
  return address;
}
