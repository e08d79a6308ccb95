import { listKeys } from '@knowtrace/tracker';
import { formatTable, printResult } from '../output.js';
import { type StoreFlags, withStore } from '../with-store.js';

export async function run(flags: StoreFlags): Promise<void> {
  const keys = await withStore(flags, { create: false }, ({ db }) => listKeys(db));
  const rows = keys.map(({ id, name, scopes, created_at, revoked_at }) => [
    id,
    name,
    scopes.join(','),
    created_at.slice(0, 10),
    revoked_at?.slice(0, 10) ?? '',
  ]);
  printResult(flags, { keys }, formatTable([['id', 'name', 'scopes', 'made', 'revoked'], ...rows]));
}
