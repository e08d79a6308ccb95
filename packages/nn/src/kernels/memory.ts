import { InputError } from '@knowtrace/core';
import { MAX_PAGES, memory, PAGE, SHELF } from './layout.js';
import { finishKernels } from './run.js';

/** Rows of 32-bit floats in the kernels' memory. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly columns: number;
}

// The memory is a stack: `release` frees all since a `mark`.
let top = SHELF.end;
/** Whether kernels may still be working on memory that is free. */
let released = false;

let floats = new Float32Array(memory.buffer);
let integers = new Int32Array(memory.buffer);

export const mark = (): number => top;

export function release(to: number): void {
  top = to;
  released = true;
}

/** The bytes of so many 32-bit words, in whole cache lines. Kernels read up to a line past the end. */
export const bytesFor = (words: number): number => Math.ceil(words / 16 + 1) * 64;

/** Room for so many 32-bit words, not cleared. */
export function allocate(words: number): number {
  if (released) finishKernels();
  released = false;
  const address = top;
  const end = address + bytesFor(words);
  if (end > floats.length * 4) {
    const [have, need] = [floats.byteLength / PAGE, Math.ceil(end / PAGE)];
    if (need > MAX_PAGES) {
      throw new InputError(
        'The network needs more than 4 GB. Use fewer hidden units or a smaller batch.',
      );
    }
    memory.grow(Math.min(need + 256, MAX_PAGES) - have);
    floats = new Float32Array(memory.buffer);
    integers = new Int32Array(memory.buffer);
  }
  top = end;
  return address;
}

export function allocateMatrix(rows: number, columns: number): Matrix {
  return { address: allocate(rows * columns), rows, columns };
}

/** The values of a matrix that no kernel has been given yet. */
export function freshValuesOf({ address, rows, columns }: Matrix): Float32Array {
  return floats.subarray(address / 4, address / 4 + rows * columns);
}

/** Waits for the kernels, and lends the values. */
export function valuesOf(matrix: Matrix): Float32Array {
  finishKernels();
  return freshValuesOf(matrix);
}

/** Some consecutive rows, without a copy. */
export function rowsOf({ address, columns }: Matrix, first: number, rows: number): Matrix {
  return { address: address + first * columns * 4, rows, columns };
}

/** Copies an array in, and gives its address. */
export function put(values: Float32Array | Int32Array): number {
  const address = allocate(values.length);
  (values instanceof Int32Array ? integers : floats).set(values, address / 4);
  return address;
}
