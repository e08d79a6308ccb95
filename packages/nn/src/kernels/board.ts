import { KERNELS, type KernelName } from './names.js';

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
export const SCRATCH_BYTES = 4 * 65_536;

// Words of the board. UNCLAIMED has a bit for each part of the CURRENT job, and NEWS changes
// whenever a job opens or the last one ends. What waiting threads poll has a cache line of its own.
const [CURRENT, UNCLAIMED, UNFINISHED, PENDING, FAILED, NEWS, THREADS] = [0, 1, 2, 3, 4, 16, 17];
const JOBS_AT = 128;
const QUEUE = 256;
/** The kernel's number, the parts, the count of arguments, then the arguments. */
const JOB_NUMBERS = 32;

export const BOARD_BYTES = JOBS_AT + QUEUE * JOB_NUMBERS * 8;

/** Jobs follow each other within microseconds, and waking a thread takes tens of them. */
const SPINS = 30_000;

/**
 * A queue of jobs that run one after another, each in parts that any thread may claim. The poster
 * goes on with its own work, and joins in when it needs a result. It therefore never waits for a
 * thread that is still starting or has no core.
 */
export class Board {
  private readonly words: Int32Array;
  private readonly jobs: Float64Array;
  private readonly kernels: Record<string, Kernel>;
  private readonly thread: number;
  private posted = 0;
  private finished = true;

  constructor({ module, memory, board, thread }: Membership) {
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    this.kernels = exports as Record<string, Kernel>;
    // Address 0 means "none" to the kernels, so the first block stays unused.
    this.kernels.setScratch((thread + 1) * SCRATCH_BYTES);
    this.words = new Int32Array(board, 0, JOBS_AT / 4);
    this.jobs = new Float64Array(board, JOBS_AT);
    this.thread = thread;
  }

  /** Whether every job is known to be done. */
  get idle(): boolean {
    return this.finished;
  }

  /** Does a whole job on this thread. The board must be idle. */
  run(name: KernelName, numbers: readonly number[]): void {
    this.kernels[name](0, 1, ...numbers);
  }

  post(name: KernelName, parts: number, threads: number, numbers: readonly number[]): void {
    const { words, jobs } = this;
    if (Atomics.load(words, PENDING) === QUEUE) this.finish();
    const at = this.posted * JOB_NUMBERS;
    this.posted = (this.posted + 1) % QUEUE;
    this.finished = false;
    jobs[at] = KERNELS.indexOf(name);
    jobs[at + 1] = parts;
    jobs[at + 2] = numbers.length;
    for (let i = 0; i < numbers.length; i++) jobs[at + 3 + i] = numbers[i];
    if (words[THREADS] !== threads) Atomics.store(words, THREADS, threads);
    if (Atomics.add(words, PENDING, 1) === 0) this.open();
  }

  /** Joins in until every posted job is done. */
  finish(): void {
    const { words } = this;
    while (!this.finished) {
      const seen = Atomics.load(words, NEWS);
      this.claimParts();
      this.finished = Atomics.load(words, PENDING) === 0;
      if (!this.finished) this.awaitNews(seen);
      else if (Atomics.exchange(words, FAILED, 0)) throw new Error('A kernel failed.');
    }
  }

  /** Works on whatever is posted, for as long as the thread lives. */
  serve(): never {
    for (;;) {
      const seen = Atomics.load(this.words, NEWS);
      if (this.thread < Atomics.load(this.words, THREADS)) {
        this.claimParts();
        this.awaitNews(seen);
      } else {
        Atomics.wait(this.words, NEWS, seen);
      }
    }
  }

  private open(): void {
    const parts = this.jobs[Atomics.load(this.words, CURRENT) * JOB_NUMBERS + 1];
    Atomics.store(this.words, UNFINISHED, parts);
    Atomics.store(this.words, UNCLAIMED, 2 ** parts - 1);
    this.announce();
  }

  private claimParts(): void {
    const { words, jobs } = this;
    for (let open = Atomics.load(words, UNCLAIMED); open; open = Atomics.load(words, UNCLAIMED)) {
      // The poster takes parts from the front and the others from the back, so rows stay in one cache.
      const part = 31 - Math.clz32(this.thread === 0 ? open & -open : open);
      if ((Atomics.and(words, UNCLAIMED, ~(1 << part)) & (1 << part)) === 0) continue;
      // A job stays current while one of its parts is claimed, so it is read after the claim.
      const job = Atomics.load(words, CURRENT);
      const at = job * JOB_NUMBERS;
      const numbers = [part, jobs[at + 1]];
      for (let i = 0; i < jobs[at + 2]; i++) numbers.push(jobs[at + 3 + i]);
      try {
        this.kernels[KERNELS[jobs[at]]](...numbers);
      } catch {
        Atomics.store(words, FAILED, 1);
      }
      if (Atomics.sub(words, UNFINISHED, 1) > 1) continue;
      Atomics.store(words, CURRENT, (job + 1) % QUEUE);
      if (Atomics.sub(words, PENDING, 1) > 1) this.open();
      else this.announce();
    }
  }

  private announce(): void {
    Atomics.add(this.words, NEWS, 1);
    Atomics.notify(this.words, NEWS);
  }

  private awaitNews(seen: number): void {
    if (!changesSoon(this.words, seen)) Atomics.wait(this.words, NEWS, seen);
  }
}

function changesSoon(words: Int32Array, seen: number): boolean {
  let spins = SPINS;
  while (--spins > 0 && Atomics.load(words, NEWS) === seen);
  return spins > 0;
}
