import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';
import { type Dialect, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { UnavailableError } from '../errors.js';

// With `synchronous = full`, a commit returns only once the disk has it. Rare checkpoints write
// a page that has changed many times only once, and hold up fewer than 1 request in 100.
const SETTINGS = `
  pragma busy_timeout = 5000;
  pragma journal_mode = wal;
  pragma synchronous = full;
  pragma fullfsync = on;
  pragma secure_delete = on;
  pragma temp_store = file;
  pragma cache_size = -131072;
  pragma wal_autocheckpoint = 16000;`;

const PASSING = /^SQLITE_(FULL|IOERR|BUSY|LOCKED|CANTOPEN|READONLY|NOMEM|PROTOCOL)/;

function explain(error: unknown, file: string): unknown {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) {
    return new InputError('This is no SQLite database, or a damaged one. Name another file.', {
      file,
    });
  }
  if (!PASSING.test(code)) return error;
  return new UnavailableError(
    `The database cannot be used (${message}). Check that its disk has room and may be written to.`,
  );
}

/** Only its owner may read a new database, as it holds students' grades. */
async function create(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch((error) => rethrowFileError(error, file));
  await writeFile(file, '', { flag: 'wx', mode: 0o600 }).catch((error) => {
    if (error.code !== 'EEXIST') rethrowFileError(error, file);
  });
}

export async function sqliteDialect(file: string): Promise<Dialect> {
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
  explained(() => connection.exec(SETTINGS));

  const statements = new LRUCache<string, SqliteStatement>({
    maxSize: 2 ** 20,
    sizeCalculation: (_, text) => text.length + 1000,
    memoMethod: (text) => {
      // Every transaction here writes, and one that takes the lock at once never fails to get it later.
      const statement = connection.prepare(text === 'begin' ? 'begin immediate' : text);
      return {
        reader: statement.reader,
        all: (values) => explained(() => statement.all(values)),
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
