import { InputError } from '@knowtrace/core';
import { sql } from 'kysely';
import type { Database, Store } from './tables.js';

interface Types {
  /** In SQLite only an `integer` key orders the table itself. */
  readonly position: string;
  readonly bytes: string;
}

const TYPES: Record<Store['kind'], Types> = {
  sqlite: { position: 'integer', bytes: 'blob' },
  postgres: { position: 'bigint', bytes: 'bytea' },
};

/** Entry n takes a database from version n to n + 1. A released entry is never edited. */
const MIGRATIONS: readonly ((types: Types, kind: Store['kind']) => string[])[] = [
  ({ position, bytes }) => [
    `create table kt_head (
      position bigint not null, time_kind text, model text, given_model text,
      erased_at bigint not null, purged_at bigint not null)`,
    'insert into kt_head (position, erased_at, purged_at) values (0, 0, 0)',
    `create table kt_answers (
      position ${position} primary key, id text not null unique,
      learner text not null, item text not null, concept text not null,
      score float8 not null, max_score float8 not null, time float8,
      duration float8, hints float8, attempts float8,
      frustration float8, boredom float8, confusion float8, concentration float8,
      posted_score float8, posted_max_score float8)`,
    'create index kt_answers_learner on kt_answers (learner, position)',
    `create table kt_rewrites (position ${position} primary key, origin bigint not null)`,
    `create table kt_models (
      id text primary key, name text not null, status text not null, previous text,
      comparison text, error text, created_at bigint not null, seen_at bigint not null,
      bytes ${bytes})`,
    `create table kt_keys (
      id text primary key, name text not null, hash text not null unique, scopes text not null,
      created_at bigint not null, revoked_at bigint)`,
  ],
  (_, kind) => [
    'alter table kt_head add column pending_from bigint',
    'alter table kt_answers add column indexed integer not null default 1',
    // SQLite cannot drop a constraint, so the table is copied.
    ...(kind === 'sqlite'
      ? [
          `create table kt_copy (
            position integer primary key, id text not null,
            learner text not null, item text not null, concept text not null,
            score float8 not null, max_score float8 not null, time float8,
            duration float8, hints float8, attempts float8,
            frustration float8, boredom float8, confusion float8, concentration float8,
            posted_score float8, posted_max_score float8, indexed integer not null default 1)`,
          'insert into kt_copy select * from kt_answers',
          'drop table kt_answers',
          'alter table kt_copy rename to kt_answers',
          'create unique index kt_answers_id on kt_answers (id) where indexed = 1',
          'create index kt_answers_learner on kt_answers (learner, position) where indexed = 1',
        ]
      : []),
  ],
];

async function versionOf(db: Database): Promise<number> {
  await sql`create table if not exists kt_version (version integer not null)`.execute(db);
  const versions = await db.selectFrom('kt_version').select('version').execute();
  return Math.max(0, ...versions.map(({ version }) => version));
}

/** Brings a database up to date in one transaction, also when several servers start at once. */
export function migrate({ kind, db }: Store): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    if (kind === 'postgres') {
      await sql`select pg_advisory_xact_lock(hashtext('kt_version'))`.execute(transaction);
    }
    const found = await versionOf(transaction);
    if (found > MIGRATIONS.length) {
      throw new InputError(
        `The database was written by a newer version of Knowtrace (schema ${found}; this one knows ${MIGRATIONS.length}). Upgrade to open it.`,
      );
    }
    for (let version = found + 1; version <= MIGRATIONS.length; version++) {
      for (const statement of MIGRATIONS[version - 1](TYPES[kind], kind)) {
        await sql.raw(statement).execute(transaction);
      }
      await transaction.insertInto('kt_version').values({ version }).execute();
    }
  });
}
