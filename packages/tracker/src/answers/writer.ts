import type { Background } from '../background.js';
import { batched } from '../batch.js';
import { UnavailableError } from '../errors.js';
import { readHead } from '../store/head.js';
import { PendingIds } from '../store/pending.js';
import type { Database, Store } from '../store/tables.js';
import { appendAll, type Receipt } from './append.js';
import type { Checked } from './input.js';
import { deleteLearners } from './rewrite.js';

export type Write = <Result>(action: (db: Database) => Promise<Result>) => Promise<Result>;

/** Past this, answers are refused, so that a slow disk cannot use up the memory. */
const MAX_WAITING_ANSWERS = 100_000;

/** One process's changes to the database. Answers are committed in groups, and so are erasures. */
export class Writer {
  /** Answers that are not yet durable. */
  waiting = 0;
  private purging: Promise<unknown> | undefined;
  /** PostgreSQL logs a changed row and not its page, so there an index costs no less later. */
  private readonly pending: PendingIds | undefined;

  constructor(
    private readonly store: Store,
    private readonly chores: Background,
  ) {
    this.pending = store.kind === 'sqlite' ? new PendingIds() : undefined;
  }

  /** During a purge of SQLite a change waits here, however long that takes. */
  readonly write: Write = async (action) => {
    while (this.purging) await this.purging;
    return action(this.store.db);
  };

  private readonly commit = batched<readonly Checked[], Receipt>((requests) =>
    this.write((db) => appendAll(db, requests, this.pending)),
  );

  async append(answers: readonly Checked[]): Promise<Receipt> {
    if (this.waiting > MAX_WAITING_ANSWERS) {
      throw new UnavailableError('Answers arrive faster than the database takes them.');
    }
    this.waiting += answers.length;
    try {
      return await this.commit(answers);
    } finally {
      this.waiting -= answers.length;
    }
  }

  readonly erase = batched<string, number>(async (learners) => {
    const counts = await this.write((db) => deleteLearners(db, learners));
    const { erased_at, purged_at } = await readHead(this.store.db);
    if (purged_at < erased_at) {
      const purged = this.chores.run('purge', undefined);
      if (this.store.kind === 'sqlite') this.purging = purged.catch(() => undefined);
      await purged.finally(() => {
        this.purging = undefined;
      });
    }
    return counts;
  });

  /** Resolves once the answers that are waiting have been stored or refused. */
  async flush(): Promise<void> {
    if (this.waiting > 0) await this.commit([]).catch(() => undefined);
  }
}
