import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import wasm from '../../build/kernels.js';
import { BOARD_BYTES, Board, MAX_THREADS } from './board.js';
import { memory } from './layout.js';
import type { KernelName } from './names.js';

// Fused multiply-add and the product of bytes are standard from Node 22.
if (Number.parseInt(process.versions.node, 10) < 22)
  setFlagsFromString('--experimental-wasm-relaxed-simd');

const shared = {
  module: new WebAssembly.Module(Buffer.from(wasm, 'base64')),
  memory,
  board: new SharedArrayBuffer(BOARD_BYTES),
};
const board = new Board({ ...shared, thread: 0 });

/** Reading and writing a float takes about as long as this many multiply-adds in a tile. */
export const MOVE_COST = 4;

/** In multiply-adds. Less is done sooner than it is handed to threads that are busy, or idle. */
const WORK_PER_PART = { busy: 50_000, idle: 400_000 };
/** A thread takes tens of milliseconds to start, which a small job never wins back. */
const WORK_BEFORE_THREADS = 1.5e8;

const CORES = availableParallelism();

let threads = 1;
let started = 1;
let workDone = 0;

export function useThreads(count = CORES): void {
  threads = Math.min(count, MAX_THREADS);
}

/**
 * Starts a kernel on as many threads as its `work`, in multiply-adds or the like, is worth. Kernels
 * run in order, and may go on after this returns.
 */
export function runKernel(name: KernelName, work: number, ...numbers: number[]): void {
  workDone += work;
  for (; started < threads && workDone > WORK_BEFORE_THREADS; started++) {
    const workerData = { ...shared, thread: started };
    new Worker(new URL('./kernel-worker.js', import.meta.url), {
      workerData,
      execArgv: [],
    }).unref();
  }
  const helped = Math.min(threads, started);
  const least = board.idle ? WORK_PER_PART.idle : WORK_PER_PART.busy;
  const parts = Math.min(helped, Math.floor(work / least));
  if (parts <= 1 && board.idle) board.run(name, numbers);
  else board.post(name, Math.max(1, parts), threads, numbers);
}

export function finishKernels(): void {
  board.finish();
}
