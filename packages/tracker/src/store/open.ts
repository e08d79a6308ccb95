import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '@knowtrace/core';
import { Kysely, sql } from 'kysely';
import { migrate } from './migrate.js';
import type { Store } from './tables.js';

const isPostgres = (address: string) => /^postgres(ql)?:\/\//.test(address);

/** Connects to a database that is already up to date. `patient` is for work that may take minutes. */
export async function connect(address: string, patient = false): Promise<Store> {
  if (isPostgres(address)) {
    const { postgresDialect } = await import('./postgres.js');
    const dialect = postgresDialect(address, patient);
    return { kind: 'postgres', address, db: new Kysely({ dialect }) };
  }
  if (/^\w\w+:\/\/|^:memory:$|^$/.test(address)) {
    throw new InputError('The database must be the path of a SQLite file, or a postgres:// URL.');
  }
  const { sqliteDialect } = await import('./sqlite.js');
  const file = resolve(address);
  return {
    kind: 'sqlite',
    address: file,
    db: new Kysely({ dialect: await sqliteDialect(file, patient) }),
  };
}

export interface StoreOptions {
  /** Whether a SQLite file that does not exist is made. The default is true. */
  readonly create?: boolean;
}

export async function openStore(
  address: string,
  { create = true }: StoreOptions = {},
): Promise<Store> {
  if (!create && !isPostgres(address) && !existsSync(address)) {
    throw new InputError(
      'There is no such database. Check the path, or start one with `serve --model` or `import`.',
      {
        file: address.replace(/\/\/.*@/, '//'),
      },
    );
  }
  const store = await connect(address, true);
  try {
    await migrate(store);
  } finally {
    await store.db.destroy();
  }
  return connect(address);
}

export async function closeStore({ kind, db }: Store): Promise<void> {
  // libsql closes only at the next garbage collection. This leaves one complete file behind at
  // once; if it fails, the write-ahead log still holds everything.
  if (kind === 'sqlite') {
    await sql`pragma wal_checkpoint(truncate)`.execute(db).catch(() => undefined);
  }
  await db.destroy();
}
