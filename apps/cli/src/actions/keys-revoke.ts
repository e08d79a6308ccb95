import { revokeKey } from '@knowtrace/tracker';
import { printResult } from '../output.js';
import { type StoreFlags, withStore } from '../with-store.js';

export async function run(id: string, flags: StoreFlags): Promise<void> {
  const key = await withStore(flags, { create: false }, ({ db }) => revokeKey(db, id));
  printResult(flags, key, [`Revoked the key ${key.id} (${key.name}).`]);
}
