import type { Log } from '@knowtrace/core';
import type { Report } from '@knowtrace/report';

export interface DemoContext {
  /** The simulated cohort. */
  readonly log: Log;
  readonly seed: number;
  readonly threads?: number;
}

/** One part of the demo. Its report becomes a section of the page, so it should take seconds. */
export interface DemoFlow {
  /** What to type after `knowtrace` to do the same on `answers.csv`. */
  readonly command: string;
  run(context: DemoContext): Promise<Report>;
}
