import { createKey, type Scope } from '@knowtrace/tracker';
import { printNote, printResult } from '../output.js';
import { type StoreFlags, withStore } from '../with-store.js';

export async function run(name: string, flags: StoreFlags & { scope: Scope[] }): Promise<void> {
  const made = await withStore(flags, { create: true }, ({ db }) =>
    createKey(db, { name, scopes: flags.scope }),
  );
  printNote(`Made the key ${made.id}. Keep it now, as only its hash is stored.`);
  printResult(flags, made, [made.key]);
}
