import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';
import { type Dialect, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { LockedError, UnavailableError } from '../errors.js';
import { onceUnlocked } from './head.js';

// With `synchronous = full`, a commit returns only once the disk has it.
const SETTINGS = `
  pragma journal_mode = wal;
  pragma synchronous = full;
  pragma fullfsync = on;
  pragma secure_delete = on;
  pragma temp_store = file;`;

function configure(connection: Libsql.Database, patient: boolean): void {
  // Patient work reads a page once. Posts come back to the indexes' pages.
  const [lockWaitMs, cacheKiB] = patient ? [10_000, 8192] : [50, 131_072];
  connection.exec(
    `pragma busy_timeout = ${lockWaitMs}; ${SETTINGS} pragma cache_size = -${cacheKiB}`,
  );
}

const PASSING = /^SQLITE_(FULL|IOERR|LOCKED|CANTOPEN|READONLY|NOMEM|PROTOCOL)/;

function explain(error: unknown, file: string): unknown {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) {
    return new InputError('This is no SQLite database, or a damaged one. Name another file.', {
      file,
    });
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return new LockedError('Another program keeps the database locked. Try again when it is done.');
  }
  if (!PASSING.test(code)) return error;
  return new UnavailableError(
    `The database cannot be used (${message}). Check that its disk has room and may be written to.`,
  );
}

/**
 * Every transaction here writes, and one that takes the lock at once never fails to get it later.
 * None goes on after a failed insert or update. Told so, SQLite keeps no copy of the pages that one
 * touches, which is two thirds of its cost.
 */
function tuned(text: string): string {
  return text === 'begin'
    ? 'begin immediate'
    : text.replace(/^(insert|update) /, '$1 or rollback ');
}

/** libsql's own objects take twice as long, as it makes each column's name anew for each row. */
function named(names: readonly string[], rows: readonly unknown[][]): object[] {
  // A copy has its full size from the start.
  const blank: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, null]));
  return rows.map((values) => {
    const row = { ...blank };
    for (let column = 0; column < names.length; column++) row[names[column]] = values[column];
    return row;
  });
}

/** Only its owner may read a new database, as it holds students' grades. */
async function create(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch((error) => rethrowFileError(error, file));
  await writeFile(file, '', { flag: 'wx', mode: 0o600 }).catch((error) => {
    if (error.code !== 'EEXIST') rethrowFileError(error, file);
  });
}

/** SQLite blocks the thread while it waits for a lock, so only a `patient` connection waits long. */
export async function sqliteDialect(file: string, patient: boolean): Promise<Dialect> {
  await create(file);
  const explained = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw explain(error, file);
    }
  };
  let connection: Libsql.Database;
  try {
    connection = new Libsql(file);
  } catch {
    throw new InputError('The database cannot be opened. Name a file that you may write to.', {
      file,
    });
  }
  await onceUnlocked(async () => explained(() => configure(connection, patient)));

  const statements = new LRUCache<string, SqliteStatement>({
    maxSize: 2 ** 20,
    sizeCalculation: (_, text) => text.length + 1000,
    memoMethod: (text) => {
      const statement = connection.prepare(tuned(text));
      const { reader } = statement;
      const names = reader
        ? statement
            .raw()
            .columns()
            .map(({ name }) => name)
        : [];
      return {
        reader,
        all: (values) => explained(() => named(names, statement.all(values) as unknown[][])),
        run: (values) => explained(() => statement.run(values)),
        iterate: (values) => statement.iterate(values),
      };
    },
  });
  const database = {
    prepare: (text: string) => explained(() => statements.memo(text)),
    close: () => connection.close(),
    // Kysely asks, since SQLite rolls back by itself on a full disk.
    get inTransaction() {
      return connection.inTransaction;
    },
  };
  return new SqliteDialect({ database });
}
