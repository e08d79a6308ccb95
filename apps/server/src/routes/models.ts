import {
  activateModel,
  deleteModel,
  findModel,
  listModels,
  modelSchema,
  retrainSchema,
  rollBackModel,
  type Tracker,
} from '@knowtrace/tracker';
import * as z from 'zod';
import { type App, byId, route } from './route.js';

export function addModelRoutes(app: App, tracker: Tracker): void {
  const { db } = tracker.store;
  const one = { params: byId };

  app.get(
    '/models',
    route(
      'read',
      'The stored models, newest first',
      {},
      z.object({ models: z.array(modelSchema) }),
    ),
    async () => ({ models: await listModels(db) }),
  );

  app.post(
    '/models',
    route('admin', 'Start retraining', { body: retrainSchema.nullish() }, modelSchema),
    ({ body }) => tracker.retrain(body ?? {}),
  );

  app.get(
    '/models/:id',
    route('read', 'A model, and how it compares', one, modelSchema),
    ({ params }) => findModel(db, params.id),
  );

  app.delete(
    '/models/:id',
    route('admin', 'Delete a model, or stop its training', one, modelSchema),
    ({ params }) => tracker.write((to) => deleteModel(to, params.id)),
  );

  app.post(
    '/models/:id/activate',
    route('admin', 'Put a model in service, on every server', one, modelSchema),
    ({ params }) => tracker.write((to) => activateModel(to, params.id)),
  );

  app.post('/models/rollback', route('admin', 'Go back to the model before', {}, modelSchema), () =>
    tracker.write(rollBackModel),
  );
}
