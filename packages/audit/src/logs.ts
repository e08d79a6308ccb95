import type { Log } from '@knowtrace/core';

/** What an audit compares. `real` and `holdout` must be a random split of the same learners. */
export interface AuditLogs {
  /** The learners that the generator saw. */
  readonly real: Log;
  /** Learners that it never saw. */
  readonly holdout: Log;
  readonly synthetic: Log;
}
