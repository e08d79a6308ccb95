import { createClient, startServer } from '@knowtrace/server';
import { onTestFinished } from 'vitest';
import { openTracker, scratchFile, train } from '../../../packages/tracker/test/support.js';

export const KEY = 'key-of-the-test';
const model = await train('bkt');

/** A server on a free port of loopback, which stops when the running test ends. */
export async function serve(options = {}, trackerOptions = {}) {
  const tracker = await openTracker(await scratchFile(), model, trackerOptions);
  const server = await startServer(tracker, { port: 0, key: KEY, logLevel: 'silent', ...options });
  onTestFinished(() => server.close());
  const send = (method, path, body?, key = KEY) =>
    fetch(server.url + path, {
      method,
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  return { ...server, tracker, send, client: createClient({ url: server.url, key: KEY }) };
}
