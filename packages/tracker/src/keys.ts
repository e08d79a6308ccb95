import { hash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseSettings } from '@knowtrace/core';
import * as z from 'zod';
import { idSchema } from './answers/input.js';
import { batched } from './batch.js';
import { NotFoundError } from './errors.js';
import { change } from './store/head.js';
import type { Database, KeyRow } from './store/tables.js';

const scopeSchema = z.enum(['read', 'write', 'admin']);
/** `admin` includes the other two. */
export type Scope = z.output<typeof scopeSchema>;

export const newKeySchema = z.strictObject({ name: idSchema, scopes: z.array(scopeSchema).min(1) });
export type NewKey = z.input<typeof newKeySchema>;

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  scopes: z.array(scopeSchema),
  created_at: z.string(),
  revoked_at: z.string().nullable(),
});
export type KeyInfo = z.output<typeof keySchema>;

/** A server trusts what it has read of the keys for this long. */
const KEY_CACHE_MS = 1000;

/** A key has 192 random bits, so it needs no salt and no slow hash. */
export const hashKey = (key: string) => hash('sha256', key, 'base64url');

function infoOf({ id, name, scopes, created_at, revoked_at }: KeyRow): KeyInfo {
  return {
    id,
    name,
    scopes: scopes.split(',') as Scope[],
    created_at: new Date(created_at).toISOString(),
    revoked_at: revoked_at === null ? null : new Date(revoked_at).toISOString(),
  };
}

/** The key itself is in the result, and nowhere else. */
export async function createKey(db: Database, wanted: NewKey): Promise<KeyInfo & { key: string }> {
  const { name, scopes } = parseSettings(newKeySchema, wanted);
  const key = `kt_${randomBytes(24).toString('base64url')}`;
  const row = {
    id: randomBytes(4).toString('hex'),
    name,
    hash: hashKey(key),
    scopes: [...new Set(scopes)].join(','),
    created_at: Date.now(),
    revoked_at: null,
  };
  await change(db, 0, (transaction) => transaction.insertInto('kt_keys').values(row).execute());
  return { ...infoOf(row), key };
}

export async function listKeys(db: Database): Promise<KeyInfo[]> {
  return (await db.selectFrom('kt_keys').selectAll().orderBy('created_at').execute()).map(infoOf);
}

/** It takes a second, after which no server accepts the key. */
export async function revokeKey(db: Database, id: string): Promise<KeyInfo> {
  const row = await change(db, 0, (transaction) =>
    transaction
      .updateTable('kt_keys')
      .set(({ fn, val }) => ({ revoked_at: fn.coalesce('revoked_at', val(Date.now())) }))
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirst(),
  );
  if (!row) throw new NotFoundError(`No key has the id "${id}".`);
  await sleep(KEY_CACHE_MS);
  return infoOf(row);
}

/** Finds keys by their hash without a query for each request. */
export class KeyRing {
  private valid = new Map<string, KeyInfo>();
  private readAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly db: Database) {}

  /** The key, if it is valid and was read lately. Otherwise ask `find`. */
  peek(hash: string): KeyInfo | undefined {
    return performance.now() - this.readAt < KEY_CACHE_MS ? this.valid.get(hash) : undefined;
  }

  readonly find = batched<string, KeyInfo | undefined>(async (hashes) => {
    const startedAt = performance.now();
    const query = this.db.selectFrom('kt_keys').selectAll().where('revoked_at', 'is', null);
    this.valid = new Map((await query.execute()).map((row) => [row.hash, infoOf(row)]));
    this.readAt = startedAt;
    return hashes.map((hash) => this.valid.get(hash));
  });
}
