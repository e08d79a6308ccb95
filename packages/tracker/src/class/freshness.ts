import { readHead } from '../store/head.js';
import type { Database, Head } from '../store/tables.js';

/** The database as it stood at one moment. */
export interface Stamp {
  readonly head: Head;
  /** Seconds on the clock of `secondsAgo`. */
  readonly at: number;
  readonly date: string;
}

/** On a clock that all threads share, and that never goes back. */
export const secondsAgo = (seconds: number) => Number(process.hrtime.bigint()) / 1e9 - seconds;

export async function stampOf(db: Database): Promise<Stamp> {
  const at = secondsAgo(0);
  return { at, date: new Date().toISOString(), head: await readHead(db) };
}

/**
 * Whether a figure will do for a request that needs all answers up to `since`. Requests that wait
 * while one is worked out thus share the next. None outlives an erasure or a switch of model.
 */
export function stillHolds(made: Stamp, now: Stamp, since: number): boolean {
  const [before, after] = [made.head, now.head];
  if (before.model !== after.model || before.erased_at !== after.erased_at) return false;
  return before.position === after.position || made.at > since;
}
