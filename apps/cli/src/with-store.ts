import { closeStore, openStore, type Store, type StoreOptions } from '@knowtrace/tracker';
import type { OutputFlags } from './output.js';

export const DEFAULT_DB = 'knowtrace.db';

export interface StoreFlags extends OutputFlags {
  readonly db?: string;
}

export async function withStore<Result>(
  { db = DEFAULT_DB }: StoreFlags,
  options: StoreOptions,
  action: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(db, options);
  try {
    return await action(store);
  } finally {
    await closeStore(store);
  }
}
