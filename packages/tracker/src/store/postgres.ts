import { type Dialect, PostgresDialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { UnavailableError } from '../errors.js';

/** Connection, read-only, rollback, resource, lock, shutdown and system errors. */
const PASSING = /^(08|25006|25P03|40|53|55P03|57|58)/;

function unavailable(error: unknown): UnavailableError {
  const { message, code } = error as NodeJS.ErrnoException;
  return new UnavailableError(
    `The database cannot be used (${message || code}). Check its URL, its disk, and that its server is running.`,
  );
}

/** Once a connection has failed, it is asked nothing more and is not handed out again. */
function watch(client: pg.PoolClient): PostgresPoolClient {
  let failure: UnavailableError | undefined;
  const query = async (text: string, values: unknown[]) => {
    if (failure) throw failure;
    return client.query(text, values).catch((error) => {
      if (error instanceof pg.DatabaseError && !PASSING.test(error.code ?? '')) throw error;
      failure = unavailable(error);
      throw failure;
    });
  };
  // Kysely's type also has a form for cursors, which are not used here.
  return { query, release: () => client.release(failure) } as unknown as PostgresPoolClient;
}

/** A server that stays silent counts as lost, after seconds or, if `patient`, after minutes. */
export function postgresDialect(url: string, patient: boolean): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 8,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 5000,
    query_timeout: patient ? 600_000 : 10_000,
    // A server that hangs while it holds the write lock must not hold up the others for good.
    idle_in_transaction_session_timeout: 8000,
  });
  // A broken connection also fails its query, or is replaced if it had none.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  const connect = async () => {
    try {
      return watch(await pool.connect());
    } catch (error) {
      throw unavailable(error);
    }
  };
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}
