import { MAX_THREADS, SCRATCH_BYTES } from './board.js';

export const PAGE = 65_536;
export const MAX_PAGES = 65_536;

const SCRATCH_END = (MAX_THREADS + 1) * SCRATCH_BYTES;

/** After each thread's scratch memory comes the shelf (see shelf.ts), then the stack (memory.ts). */
export const SHELF = { start: SCRATCH_END, end: SCRATCH_END + 384 * PAGE };

/** The memory that the kernels' threads share. */
export const memory = new WebAssembly.Memory({
  initial: SHELF.end / PAGE,
  maximum: MAX_PAGES,
  shared: true,
});
