import type { AddressInfo } from 'node:net';
import { InputError } from '@knowtrace/core';
import { createKey, listKeys, type Tracker } from '@knowtrace/tracker';
import { type AppOptions, createApp } from './app.js';
import type { App } from './routes/route.js';

export interface ServerOptions extends AppOptions {
  /** The default is loopback. */
  readonly host?: string;
  /** The default is 3000, and 0 takes a free one. */
  readonly port?: number;
}

export interface Server {
  readonly url: string;
  /** The admin key that was made because there was none. It cannot be read again. */
  readonly madeKey?: string;
  /** Finishes the requests that have begun. The tracker stays open. */
  close(): Promise<void>;
}

const GRACE_MS = 10_000;

const REMEDIES: Record<string, string> = {
  EADDRINUSE: 'The port is in use. Choose another with --port.',
  EACCES: 'This user may not use the port. Choose one above 1023 with --port.',
  EADDRNOTAVAIL: 'This machine has no such address. Check --host.',
  ENOTFOUND: 'There is no such host. Check --host.',
  ERR_SOCKET_BAD_PORT: 'A port is a number from 0 to 65535.',
};

async function shutDown(app: App): Promise<void> {
  // A kept-alive connection whose request ends only now would otherwise stay open for a minute.
  const sweep = setInterval(() => app.server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(deadline);
}

async function makeFirstKey(tracker: Tracker): Promise<string | undefined> {
  const keys = await listKeys(tracker.store.db);
  if (keys.some(({ revoked_at }) => revoked_at === null)) return undefined;
  return (await tracker.write((db) => createKey(db, { name: 'first', scopes: ['admin'] }))).key;
}

/** Serves the API and the tutor's page. */
export async function startServer(tracker: Tracker, options: ServerOptions = {}): Promise<Server> {
  const { host = '127.0.0.1', port = 3000, key } = options;
  if (key && !/^[!-~]([ -~]*[!-~])?$/.test(key)) {
    throw new InputError('A key goes in a header, so use plain ASCII without spaces at its ends.');
  }
  // Node takes an empty host for every interface.
  if (host === '') throw new InputError(REMEDIES.ENOTFOUND);
  const app = await createApp(tracker, options);
  try {
    await app.listen({ host, port });
    // Only now, since a key that is made and never shown would lock its owner out.
    const madeKey = key ? undefined : await makeFirstKey(tracker);
    const bound = app.server.address() as AddressInfo;
    const url = `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}`;
    return { url, madeKey, close: () => shutDown(app) };
  } catch (error) {
    await app.close();
    const remedy = REMEDIES[(error as NodeJS.ErrnoException).code ?? ''];
    throw remedy ? new InputError(`Cannot listen on ${host}:${port}. ${remedy}`) : error;
  }
}
