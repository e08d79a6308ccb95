import { listModels, type Tracker } from '@knowtrace/tracker';
import * as z from 'zod';
import page from '../../build/page.js';
import { errorSchema } from '../errors.js';
import type { App } from './route.js';

const PAGE_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-cache',
};

const PAGE_FILES = [
  ['/', 'text/html', page.html],
  ['/page.js', 'text/javascript', page.script],
  ['/page.css', 'text/css', page.style],
];

/** The routes that need no key. None of them gives learners' data. */
export function addOpenRoutes(app: App, tracker: Tracker): void {
  const ok = { status: 'ok' } as const;
  const response = { 200: z.object({ status: z.literal('ok') }), 503: errorSchema };
  app.get('/healthz', { schema: { summary: 'The process answers', response } }, () => ok);
  app.get('/readyz', { schema: { summary: 'The database answers', response } }, async () => {
    await listModels(tracker.store.db);
    return ok;
  });
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
  for (const [path, type, text] of PAGE_FILES) {
    app.get(path, { schema: { hide: true } }, (_request, reply) =>
      reply.headers(PAGE_HEADERS).type(`${type}; charset=utf-8`).send(text),
    );
  }
}
