/** The kernels of assembly/index.ts. Each takes (part, parts, …) and does that part of a job. */
export const KERNELS = [
  'activate',
  'activateGradient',
  'adamStep',
  'decayAndAverage',
  'dropout',
  'lookup',
  'lookupGradient',
  'multiplyRows',
  'multiplyTransposed',
  'packPanels',
  'pool',
  'poolGradient',
  'resize',
  'scanBackward',
  'scanForward',
  'score',
  'softmax',
  'softmaxGradient',
  'weighPair',
  'weighPairGradient',
] as const;

export type KernelName = (typeof KERNELS)[number];
type Kernel = (...numbers: number[]) => void;

/** What a thread needs to take part. */
export interface Membership {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: SharedArrayBuffer;
  /** From 0, which is the thread that posts jobs. */
  readonly thread: number;
}

export const MAX_THREADS = 16;
export const SCRATCH_BYTES = 3 * 65_536;
export const BOARD_BYTES = 512;

// Words of the board. The counters that threads poll lie on separate cache lines.
const [UNCLAIMED, POSTED, THREADS, UNFINISHED, FAILED] = [0, 1, 2, 16, 17];
const JOB_AT = 128;

/** Jobs follow each other within microseconds, and waking a thread takes tens of them. */
const SPINS = 200_000;

/**
 * One job at a time, in parts that any thread may claim. The poster works too, so a job never
 * waits for a thread that is still starting or has no core.
 */
export class Board {
  private readonly words: Int32Array;
  /** The kernel's number, the parts, the count of arguments, then the arguments. */
  private readonly job: Float64Array;
  private readonly kernels: Kernel[];
  private readonly thread: number;

  constructor({ module, memory, board, thread }: Membership) {
    const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Record<
      string,
      Kernel
    >;
    // Address 0 means "none" to the kernels, so the first block stays unused.
    exports.setScratch((thread + 1) * SCRATCH_BYTES);
    this.kernels = KERNELS.map((name) => exports[name]);
    this.words = new Int32Array(board, 0, JOB_AT / 4);
    this.job = new Float64Array(board, JOB_AT);
    this.thread = thread;
  }

  /** Returns when every part is done. */
  run(name: KernelName, parts: number, threads: number, numbers: readonly number[]): void {
    const { words, job } = this;
    const kernel = KERNELS.indexOf(name);
    if (parts === 1) {
      this.kernels[kernel](0, 1, ...numbers);
      return;
    }
    job.set([kernel, parts, numbers.length, ...numbers]);
    Atomics.store(words, THREADS, threads);
    Atomics.store(words, UNFINISHED, parts);
    Atomics.store(words, UNCLAIMED, parts);
    Atomics.add(words, POSTED, 1);
    Atomics.notify(words, POSTED);
    this.claimParts();
    for (
      let left = Atomics.load(words, UNFINISHED);
      left > 0;
      left = Atomics.load(words, UNFINISHED)
    ) {
      this.awaitChange(UNFINISHED, left);
    }
    if (Atomics.exchange(words, FAILED, 0)) throw new Error(`The kernel ${name} failed.`);
  }

  /** Works on whatever is posted, for as long as the thread lives. */
  serve(): never {
    for (;;) {
      const seen = Atomics.load(this.words, POSTED);
      if (this.thread < Atomics.load(this.words, THREADS)) {
        this.claimParts();
        this.awaitChange(POSTED, seen);
      } else {
        Atomics.wait(this.words, POSTED, seen);
      }
    }
  }

  private claimParts(): void {
    const { words, job } = this;
    // A job cannot be replaced while one of its parts is claimed, so it is read after the claim.
    for (
      let left = Atomics.sub(words, UNCLAIMED, 1);
      left > 0;
      left = Atomics.sub(words, UNCLAIMED, 1)
    ) {
      try {
        this.kernels[job[0]](job[1] - left, job[1], ...job.subarray(3, 3 + job[2]));
      } catch {
        Atomics.store(words, FAILED, 1);
      }
      Atomics.sub(words, UNFINISHED, 1);
      Atomics.notify(words, UNFINISHED);
    }
  }

  private awaitChange(word: number, from: number): void {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.words, word) !== from) return;
    Atomics.wait(this.words, word, from);
  }
}
