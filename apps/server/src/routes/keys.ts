import {
  createKey,
  keySchema,
  listKeys,
  newKeySchema,
  revokeKey,
  type Tracker,
} from '@knowtrace/tracker';
import * as z from 'zod';
import { type App, byId, route } from './route.js';

export function addKeyRoutes(app: App, tracker: Tracker): void {
  app.get(
    '/keys',
    route('admin', 'The stored keys', {}, z.object({ keys: z.array(keySchema) })),
    async () => ({ keys: await listKeys(tracker.store.db) }),
  );

  const made = keySchema.extend({ key: z.string().describe('It is never shown again') });
  app.post('/keys', route('admin', 'Make a key', { body: newKeySchema }, made), ({ body }) =>
    tracker.write((db) => createKey(db, body)),
  );

  app.delete(
    '/keys/:id',
    route('admin', 'Revoke a key', { params: byId }, keySchema),
    ({ params }) => tracker.write((db) => revokeKey(db, params.id)),
  );
}
