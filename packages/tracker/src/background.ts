import { InputError, type ModelData } from '@knowtrace/core';
import { Piscina } from 'piscina';
import { ConflictError, NotFoundError, UnavailableError } from './errors.js';
import type { Tasks } from './tracker-worker.js';

export interface ThreadSetup {
  readonly address: string;
  readonly riskModels: readonly ModelData[];
  /** The modules of outside models. */
  readonly modules: readonly string[];
  readonly cachedLearners: number;
}

interface Allowance {
  readonly maxThreads: number;
  /** Milliseconds. */
  readonly idleTimeout: number;
  readonly heapMb?: number;
}

/** An error loses its class on the way between threads, so its number here travels with it. */
export const FAILURES = [ConflictError, NotFoundError, UnavailableError, InputError];
export type Outcome<Result> = { result: Result } | { failure: number; message: string };

/** Threads with their own connection, for work that would hold up requests. They start when needed. */
export class Background {
  private readonly pool: Piscina;

  constructor(setup: ThreadSetup, { maxThreads, idleTimeout, heapMb }: Allowance) {
    this.pool = new Piscina({
      filename: new URL('./tracker-worker.js', import.meta.url).href,
      workerData: setup,
      minThreads: 0,
      maxThreads,
      idleTimeout,
      // An idle thread must still notice that its connection has closed.
      atomics: 'disabled',
      // With less, rows that are read in bulk outlive a collection and are copied.
      resourceLimits: {
        maxYoungGenerationSizeMb: 96,
        ...(heapMb && { maxOldGenerationSizeMb: heapMb }),
      },
    });
  }

  async run<Name extends keyof Tasks>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const outcome: Outcome<Awaited<ReturnType<Tasks[Name]>>> = await this.pool.run(
      { task, input },
      { signal },
    );
    if ('failure' in outcome) throw new FAILURES[outcome.failure](outcome.message);
    return outcome.result;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
